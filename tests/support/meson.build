support_dep = core_dep
