#include "base/ms-install.h"
#include "window/ms-application.h"

int main(int argc, char **argv) {
  ms_install_init_i18n();
  g_autoptr(MsApplication) application = ms_application_new();
  return g_application_run(G_APPLICATION(application), argc, argv);
}
