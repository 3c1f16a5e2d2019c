/* The commands of one window, and the actions, keys and menus that are made from them. */
#pragma once

#include "window/ms-command.h"

#include <gtk/gtk.h>

typedef struct MsCommandSet MsCommandSet;

MsCommandSet *ms_command_set_new(GtkApplicationWindow *window);
/* Disables every command, since their data is about to go. The menus stay. */
void ms_command_set_shut_down(MsCommandSet *set);
void ms_command_set_free(MsCommandSet *set);

void ms_command_set_add(MsCommandSet *set, const MsCommand *command, void *data);
void ms_command_set_update(MsCommandSet *set);
/* `menu` is one flag. The set owns the result, which grows as commands are added. */
GMenuModel *ms_command_set_get_menu(MsCommandSet *set, MsMenus menu);
/* Each command in turn, then NULL. */
const MsCommand *ms_command_set_nth(const MsCommandSet *set, size_t index);
