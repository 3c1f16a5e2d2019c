#include "passes/mode-register/ms-mode-status.h"

#include <glib/gi18n-lib.h>

static const char *belief_name(MsModeStatus status) {
  /* By the known bits, then by their value. */
  static const char *const names[4][4] = {
      {N_("unknown")},
      {N_("RNE or RDN"), N_("RUP or RTZ")},
      {N_("RNE or RUP"), NULL, N_("RDN or RTZ")},
      {"RNE", "RUP", "RDN", "RTZ"},
  };
  return _(names[(status.known & MS_ROUND_BITS) >> MS_ROUND_SHIFT]
                [(status.value & MS_ROUND_BITS) >> MS_ROUND_SHIFT]);
}

MsModeName ms_mode_name(MsModeStatus status) {
  MsModeName name;
  if (!(status.chosen & MS_ROUND_BITS))
    g_strlcpy(name.text, belief_name(status), sizeof name.text);
  else if (!(status.known & MS_ROUND_BITS))
    /* Translators: a rounding mode that the program chose for itself. */
    g_strlcpy(name.text, _("own"), sizeof name.text);
  else
    /* Translators: the program's own rounding mode, and what the pass takes it for. */
    g_snprintf(name.text, sizeof name.text, _("own (%s)"), belief_name(status));
  return name;
}

MsTone ms_mode_tone(MsModeStatus status) {
  static const MsTone tones[] = {MS_TONE_BLUE, MS_TONE_PURPLE, MS_TONE_TEAL, MS_TONE_ORANGE};
  if ((status.known & ~status.chosen & MS_ROUND_BITS) != MS_ROUND_BITS)
    return MS_TONE_MUTED;
  return tones[(status.value & MS_ROUND_BITS) >> MS_ROUND_SHIFT];
}
