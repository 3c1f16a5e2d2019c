#include "view/slide/text/ms-code-colors.h"

#include <string.h>

/* In the order of the groups of each pattern. */
typedef enum {
  TOKEN_PLAIN,
  TOKEN_COMMENT,
  TOKEN_STRING,
  TOKEN_KEYWORD,
  TOKEN_NAME,
  TOKEN_NUMBER,
} Token;

#define STRING "\"(?:[^\"\\\\\\n]++|\\\\.)*+\""
#define NUMBER "(?<![\\w.])\\d[\\w.]*+"
#define PATTERN(comment, string, keyword, name) \
  "(" comment ")|(" string ")|(" keyword ")|(" name ")|(" NUMBER ")"

static const struct {
  const char *names; /* Each between blanks. */
  const char *pattern;
} languages[] = {
    {" c h cl clh opencl cc cpp cxx c++ hh hpp inc cu cuda hip rs rust td glsl hlsl ",
     PATTERN("//.*+|/\\*(?s:.*?)(?:\\*/|\\z)", STRING "|'(?:\\\\.|[^'\\n])'",
             "^ *+# *+[a-z]++|\\b(?:__)?(?:break|case|class|const|constant|constexpr|continue|def|"
             "default|do|else|enum|extern|fn|for|global|goto|if|impl|inline|kernel|let|local|loop|"
             "match|mut|namespace|private|pub|restrict|return|sizeof|static|struct|switch|template|"
             "typedef|typename|union|using|volatile|while)(?:__)?\\b",
             "\\b(?:auto|bool|void|signed|unsigned|\\w+_t|[iuf](?:8|16|32|64|size)|"
             "u?(?:char|short|int|long|half|float|double)\\d*+)\\b")},
    {" ll llvm mir ",
     PATTERN(";.*+", STRING, "(?<== )[A-Za-z_]\\w*+|^ *+[A-Za-z_]\\w*+(?![:.])", "[%$@][\\w.]++")},
    {" s asm ", PATTERN("(?:;|//|#(?![\\w-])).*+", STRING, "^ *+[a-z.][\\w.]*+(?!:)",
                        "[%$]\\w++|\\b[a-z]\\d++\\b|\\b[asv]\\[[\\d:]++\\]")},
    {" py python sh bash ",
     PATTERN("#.*+", STRING "|'[^'\\n]*+'",
             "\\b(?:and|class|def|do|done|elif|else|fi|for|from|if|import|in|lambda|not|or|return|"
             "then|while|with|yield)\\b",
             "[$@]\\w++")},
};

static const char *pattern_of(const char *language) {
  g_autofree char *lower = g_ascii_strdown(language ? language : "", -1);
  g_autofree char *word = g_strconcat(" ", lower, " ", NULL);
  for (size_t i = 0; i < G_N_ELEMENTS(languages); i++)
    if (strstr(languages[i].names, word))
      return languages[i].pattern;
  return NULL;
}

uint8_t *ms_code_classify(const char *text, const char *language) {
  uint8_t *tokens = g_malloc0(strlen(text) + 1);
  const char *pattern = pattern_of(language);
  if (!pattern)
    return tokens;
  /* As bytes, or each match would check all the text for being UTF-8 again. */
  g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match);
       g_match_info_next(match, NULL)) {
    int start, end;
    g_match_info_fetch_pos(match, 0, &start, &end);
    memset(tokens + start, g_match_info_get_match_count(match) - 1, end - start);
  }
  return tokens;
}

void ms_code_color(MsScene *scene, MsItem *item, const uint8_t *tokens, const MsPalette *palette,
                   double opacity) {
  const MsColor colors[] = {[TOKEN_PLAIN] = palette->text,   [TOKEN_COMMENT] = palette->dim,
                            [TOKEN_STRING] = palette->label, [TOKEN_KEYWORD] = palette->opcode,
                            [TOKEN_NAME] = palette->reg,     [TOKEN_NUMBER] = palette->number};
  const char *text = item->text.string;
  MsTextRun *runs = ms_arena_new0(scene->arena, MsTextRun, strlen(text));
  uint32_t count = 0;
  for (const char *at = text; *at; at = g_utf8_next_char(at)) {
    MsColor color = ms_color_fade(colors[tokens[at - text]], opacity);
    if (count == 0 || runs[count - 1].color != color)
      runs[count++].color = color;
    runs[count - 1].length += (uint32_t)(g_utf8_next_char(at) - at);
  }
  item->text.runs = runs;
  item->text.n_runs = count;
}
