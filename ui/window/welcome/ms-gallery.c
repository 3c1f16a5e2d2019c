/* The examples of the empty window. Their files are in data/examples. */
#include "widgets/ms-style.h"
#include "window/ms-features.h"
#include "window/ms-window-private.h"

#include <glib/gi18n-lib.h>

typedef struct {
  const char *file;
  const char *pass;
  const char *compared;
  const char *title;
  const char *teaser;
  const char *story;
} Example;

static const Example examples[] = {
    {"blur.log", "si-lower-control-flow", NULL, N_("A Kernel’s Whole Pipeline"),
     N_("A blur in OpenCL, of some 60 blocks, through every pass of llc for gfx1100."),
     N_("Each bounds check is a divergent branch, which this pass turns into writes of EXEC. The "
        "outline shows where, and the summary says what. Choose another pass on the left to follow "
        "the kernel to its end.")},
    {"evaluate.log", "block-placement", NULL, N_("An Interpreter on x86"),
     N_("A switch in a loop, from C, with its case values and its hot path."),
     N_("This pass orders the blocks so that the likely edges fall through, and the division by "
        "zero goes to the end. The listing shows the order, and the graph shows the cases.")},
    {"mode-join.mir", "si-mode-register@llvm-22", NULL, N_("A Miscompile in LLVM 22"),
     N_("si-mode-register leaves one path into a join in the wrong rounding mode."),
     N_("The interpolation leaves the mode at round toward zero, and only bb.1 sets it back. bb.2 "
        "takes the status of its last predecessor instead of the meet, so it gets no write: a wave "
        "that skips bb.1 rounds the last addition toward zero.")},
    {"wave-reduction.mir", "gcn-dpp-combine@default", NULL, N_("A Wave Reduction"),
     N_("gcn-dpp-combine folds the moves of a sum over 64 lanes, compiled from OpenCL."),
     N_("Four shifts sum each row of 16 lanes, and two broadcasts carry the sums into the rows "
        "above. The shifts fold because bound_ctrl can supply their 0, and the broadcasts because "
        "0 is the identity of addition. The last move feeds a store, and stays.")},
    {"i1-loop.mir", "si-i1-copies@default", NULL, N_("A Lane Mask in a Loop"),
     N_("si-i1-copies keeps the bits of the lanes that have left a divergent loop."),
     N_("Lanes leave the loop on different iterations, and each then stores whether its last value "
        "was 3. The compare writes the whole mask every time, so the copy in the loop becomes a "
        "merge. Run on Lanes shows which lanes keep their old bit.")},
    {"mode-loop.mir", "si-mode-register@before-loop-fix", MS_DEFAULT_REVISION,
     N_("A Mode Lost Around a Loop"), N_("si-mode-register, before and after its fix for loops."),
     N_("Nothing here leaves the default rounding mode. Before the fix, the loop’s header met its "
        "status with that of a block not yet visited, which knew nothing. That loss went round the "
        "loop for good, and the f64 operation after it got a redundant write.")},
    {"i1-phi.mir", "si-i1-copies@before-phi-fix", MS_DEFAULT_REVISION,
     N_("A PHI Without Its Merges"), N_("si-i1-copies, before and after its fix for PHIs of PHIs."),
     N_("The PHI in bb.3 feeds the one in bb.2, which stands earlier in the layout. Before the "
        "fix, lowering that one retyped its input, and the walk then passed over the PHI in bb.3. "
        "With no merge in bb.1, lanes that skipped it store 1 as well.")},
    {"dpp-exec-scan.mir", "gcn-dpp-combine@before-scan-fix", MS_DEFAULT_REVISION,
     N_("A Scan That Looks Too Far"),
     N_("gcn-dpp-combine, before and after its EXEC scan stopped at the last use."),
     N_("A DPP move may fold only if EXEC stays the same up to its last use. Before the fix, the "
        "scan ran on to the end of the block and met SI_IF, so nothing folded in a block that ends "
        "in divergent control flow. Today all four moves fold.")},
    {"dpp-scan-overrun.mir", "gcn-dpp-combine@before-count-fix", MS_DEFAULT_REVISION,
     N_("A Scan That Leaves Its Block"),
     N_("gcn-dpp-combine, before and after its EXEC scan counted operands."),
     N_("The scan ends when it has seen every use of the move. Before the fix it counted "
        "instructions, trusting the use list to name each once. If the two operands of V_MUL_F32 "
        "lie apart in that list, it expects three, finds two, and reads past the end of the "
        "block.")},
    {"swap-liveness.mir", "v-swap-match@before-liveness-fix", MS_DEFAULT_REVISION,
     N_("A Swap That Breaks Liveness"),
     N_("v-swap-match, before and after it learnt about implicit operands."),
     N_("Two registers trade values through a third, in moves with implicit operands for their "
        "pairs. Before the fix the matcher ignored those: a pair is killed although the swap reads "
        "it, and a definition is lost. Today the kill goes, and an IMPLICIT_DEF stays.")},
    {"i1-undefined-merge.mir", "si-i1-copies@llvm-22", MS_DEFAULT_REVISION,
     N_("A Zero Lost to an Undefined Mask"),
     N_("A miscompile by si-i1-copies in LLVM 22, which the check found."),
     N_("Lanes that skip bb.1 must store 0. LLVM 22 takes the undefined mask for a zero, finds the "
        "two masks equal, and keeps the undefined one for every lane.")},
    {"dpp-24-bit.mir", "gcn-dpp-combine@llvm-22", MS_DEFAULT_REVISION,
     N_("An Identity That Is None"),
     N_("A miscompile by gcn-dpp-combine in LLVM 22, which the check found."),
     N_("Lanes with no source multiply by 1, which cuts the other factor to 24 bits. LLVM 22 takes "
        "1 for the identity and gives those lanes the factor itself, with its high bits.")},
};

static const Example *find_example(const char *file) {
  for (size_t i = 0; i < G_N_ELEMENTS(examples); i++) {
    if (g_str_equal(examples[i].file, file))
      return &examples[i];
  }
  return NULL;
}

static void hide_story(MsWindow *window) {
  ms_banner_show(window->example_banner, NULL);
}

/* The miscompiles also come as IR, under the same name, for llc itself to get wrong. */
static char *find_ir(const Example *example) {
  g_autofree char *stem = g_strndup(example->file, strlen(example->file) - strlen(".mir"));
  g_autofree char *resource = g_strconcat(MS_RESOURCES "/examples/", stem, ".ll", NULL);
  return g_resources_get_info(resource, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL, NULL, NULL)
             ? g_strconcat(stem, ".ll", NULL)
             : NULL;
}

static void open_file(MsWindow *window, const char *file, const MsAddress *address) {
  g_autofree char *resource = g_strconcat(MS_RESOURCES "/examples/", file, NULL);
  g_autoptr(GBytes) bytes = g_resources_lookup_data(resource, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
  ms_window_open_text(window, file, bytes);
  ms_document_go_to(window->document, address);
}

static void open_ir(GSimpleAction *action, GVariant *file, void *data) {
  MsWindow *window = data;
  const Example *example = find_example(g_variant_get_string(file, NULL));
  g_autofree char *ir = example ? find_ir(example) : NULL;
  if (!ir)
    return;
  g_autofree char *pass = g_strndup(example->pass, strcspn(example->pass, "@"));
  open_file(window, ir, &(MsAddress){.pass = pass, .step = MS_NO_STEP});
  ms_banner_show(window->example_banner,
                 &(MsBannerText){.title = _(example->title),
                                 .text = _("The same fault from LLVM IR, compiled by your llc with "
                                           "its default options."),
                                 .closable = true});
}

static void open_example(GSimpleAction *action, GVariant *file, void *data) {
  MsWindow *window = data;
  const Example *example = find_example(g_variant_get_string(file, NULL));
  if (!example)
    return;
  open_file(window, example->file,
            &(MsAddress){.pass = example->pass, .compared = example->compared, .step = MS_NO_STEP});
  g_autofree char *ir = find_ir(example);
  g_autofree char *from_ir = g_strconcat("win.open-example-ir::", example->file, NULL);
  ms_banner_show(window->example_banner, &(MsBannerText){.title = _(example->title),
                                                         .text = _(example->story),
                                                         .closable = true,
                                                         .button = ir ? _("Open from IR") : NULL,
                                                         .action = ir ? from_ir : NULL});
}

static void source_changed(MsWindow *window) {
  if (!ms_document_get_source(window->document))
    hide_story(window);
}

void ms_gallery_attach(MsWindow *window) {
  static const GActionEntry actions[] = {{"open-example", open_example, "s"},
                                         {"open-example-ir", open_ir, "s"}};
  g_action_map_add_action_entries(G_ACTION_MAP(window), actions, G_N_ELEMENTS(actions), window);
  for (size_t i = 0; i < G_N_ELEMENTS(examples); i++) {
    g_autofree char *name = g_strconcat("win.open-example::", examples[i].file, NULL);
    ms_window_add_example(window, _(examples[i].title), _(examples[i].teaser), name);
  }
  ms_window_listen(window, window->example_banner, "closed", G_CALLBACK(hide_story), window);
  ms_window_listen(window, window->document, "opened", G_CALLBACK(source_changed), window);
}
