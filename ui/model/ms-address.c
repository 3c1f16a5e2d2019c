#include "model/ms-address.h"

#include <glib.h>
#include <string.h>

MsAddress *ms_address_copy(const MsAddress *address) {
  const char *texts[] = {address->function, address->pass, address->compared};
  size_t size = sizeof *address;
  for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
    size += texts[i] ? strlen(texts[i]) + 1 : 0;
  MsAddress *copy = g_malloc(size);
  char *room = (char *)(copy + 1);
  for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
    const char *text = texts[i];
    texts[i] = text ? room : NULL;
    room = text ? g_stpcpy(room, text) + 1 : room;
  }
  *copy = (MsAddress){
      .function = texts[0], .pass = texts[1], .compared = texts[2], .step = address->step};
  return copy;
}
