#include "source/text/ms-text-editor.h"

#include "base/ms-error.h"

#include <glib/gi18n-lib.h>
#include <string.h>

typedef struct {
  const char *names; /* With a blank on each side. */
  const char *arguments;
  bool needs_terminal;
} Editor;

static const Editor editors[] = {
    {" vi vim nvim nvi vis vim.basic vim.gtk3 vim.nox vim.tiny ", "+%l %f", true},
    {" editor sensible-editor joe jed mg ne mcedit ", "+%l %f", true},
    {" nano pico ", "+%l,%c %f", true},
    {" micro kak ", "%f +%l:%c", true},
    {" hx helix ", "%f:%l:%c", true},
    {" gvim mvim neovide nedit pluma xed ", "+%l %f", false},
    {" emacs emacsclient gedit gnome-text-editor ", "+%l:%c %f", false},
    {" code code-insiders code-oss codium vscodium cursor ", "--goto %f:%l:%c", false},
    {" subl sublime_text zed zeditor qtcreator kdevelop ", "%f:%l:%c", false},
    {" kate kwrite geany mousepad ", "--line %l --column %c %f", false},
    {" clion clion.sh idea idea.sh ", "--line %l %f", false},
};

/* Each takes a command as separate words. Others join them, and have a shell split them again. */
static const char *const terminals[][3] = {
    {"xdg-terminal-exec"},
    {"ptyxis", "--"},
    {"kgx", "--"},
    {"gnome-terminal", "--"},
    {"konsole", "-e"},
    {"xfce4-terminal", "-x"},
    {"foot"},
    {"alacritty", "-e"},
    {"kitty"},
    {"wezterm", "start", "--"},
    {"xterm", "-e"},
};

const char *ms_text_editor_choose(const char *preference) {
  const char *const choices[] = {preference, g_getenv("VISUAL"), g_getenv("EDITOR")};
  for (size_t i = 0; i < G_N_ELEMENTS(choices); i++)
    if (choices[i] && choices[i][strspn(choices[i], " \t")])
      return choices[i];
  return NULL;
}

static const Editor *find_editor(const char *program) {
  const char *slash = strrchr(program, '/');
  g_autofree char *name = g_strdup_printf(" %s ", slash ? slash + 1 : program);
  for (size_t i = 0; i < G_N_ELEMENTS(editors); i++)
    if (strstr(editors[i].names, name))
      return &editors[i];
  return NULL;
}

bool ms_text_editor_is_known(const char *program) {
  return find_editor(program) != NULL;
}

/* Behind a wrapper, as in "env A=1 vim" or "flatpak-spawn --host code", it is a later word. */
static const Editor *recognise(char **words) {
  const Editor *editor = NULL;
  for (; *words && !editor; words++)
    editor = find_editor(*words);
  return editor;
}

/* A wrapper other than env, such as tmux or a terminal, is taken to see to that itself. */
static bool needs_terminal(char **words) {
  const char *const *all = (const char *const *)words;
  const Editor *editor = recognise(words);
  if (!editor || !(find_editor(words[0]) || g_str_equal(words[0], "env")))
    return false;
  if (strstr(editor->names, " emacs "))
    return g_strv_contains(all, "-nw") || g_strv_contains(all, "-t") ||
           g_strv_contains(all, "--tty");
  return editor->needs_terminal && !g_strv_contains(all, "-g");
}

static bool add_terminal(GStrvBuilder *command, const char *editor, GError **error) {
  for (size_t i = 0; i < G_N_ELEMENTS(terminals); i++) {
    g_autofree char *path = g_find_program_in_path(terminals[i][0]);
    for (size_t word = 0; path && word < G_N_ELEMENTS(terminals[i]) && terminals[i][word]; word++)
      g_strv_builder_add(command, terminals[i][word]);
    if (path)
      return true;
  }
  return ms_fail(error, MS_ERROR_USAGE,
                 _("%s needs a terminal, and none was found. Choose an editor in Preferences."),
                 editor);
}

/* In one pass, so that a `%l` in the file's name stays as it is. */
static void add_word(GStrvBuilder *command, const char *word, MsFilePosition position) {
  g_autoptr(GString) filled = g_string_new(NULL);
  for (const char *at = word; *at; at++) {
    char field = at[0] == '%' && at[1] && strchr("flc", at[1]) ? *++at : '\0';
    if (field == 'f')
      g_string_append(filled, position.path);
    else if (field)
      g_string_append_printf(filled, "%u", MAX(field == 'l' ? position.line : position.column, 1));
    else
      g_string_append_c(filled, *at);
  }
  g_strv_builder_add(command, filled->str);
}

/* A word such as that of `sh -c 'vim %f'` is read again, and debug information chooses the name. */
static bool check_script(const char *word, const char *path, GError **error) {
  if (!strstr(word, "%f") || !strpbrk(word, " \t\n"))
    return true;
  for (const char *at = path; *at; at++)
    if (!g_ascii_isalnum(*at) && (guchar)*at < 0x80 && !strchr("/._+-,@", *at))
      return ms_fail(error, MS_ERROR_USAGE,
                     _("In “%s”, this file’s name could be taken for a command. In Preferences, "
                       "make the file a word of its own."),
                     word);
  return true;
}

char **ms_text_editor_command(const char *editor, MsFilePosition position, GError **error) {
  g_return_val_if_fail(g_path_is_absolute(position.path), NULL);
  g_auto(GStrv) words = NULL;
  g_autoptr(GStrvBuilder) command = g_strv_builder_new();
  if (!g_shell_parse_argv(editor, NULL, &words, error) ||
      (needs_terminal(words) && !add_terminal(command, words[0], error)))
    return NULL;
  g_strv_builder_add(command, words[0]);
  bool has_file = false;
  for (char **word = words + 1; *word; word++) {
    if (!check_script(*word, position.path, error))
      return NULL;
    has_file |= strstr(*word, "%f") != NULL;
    add_word(command, *word, position);
  }
  const Editor *known = recognise(words);
  g_auto(GStrv) added = g_strsplit(has_file ? "" : known ? known->arguments : "%f", " ", -1);
  for (char **word = added; *word; word++)
    add_word(command, *word, position);
  return g_strv_builder_end(command);
}
