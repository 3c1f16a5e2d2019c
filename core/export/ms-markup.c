#include "export/ms-markup.h"

void ms_markup_append_valist(GString *out, const char *format, va_list args) {
  g_autofree char *markup = g_markup_vprintf_escaped(format, args);
  g_autofree char *valid = g_utf8_make_valid(markup, -1);
  g_string_append(out, valid);
}

void ms_markup_append(GString *out, const char *format, ...) {
  va_list args;
  va_start(args, format);
  ms_markup_append_valist(out, format, args);
  va_end(args);
}

void ms_markup_begin(GString *out, const char *title, const char *class_name) {
  ms_markup_append(out,
                   "<!DOCTYPE html>\n<html class=\"%s\">\n<head>\n<meta charset=\"utf-8\">\n"
                   "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                   "<title>%s</title>\n",
                   class_name, title);
}
