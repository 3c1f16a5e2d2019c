<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="text/x-llvm-mir">
    <comment>LLVM Machine IR</comment>
    <sub-class-of type="text/plain"/>
    <generic-icon name="text-x-script"/>
    <glob pattern="*.mir"/>
  </mime-type>
  <mime-type type="text/x-llvm-ir">
    <comment>LLVM IR</comment>
    <sub-class-of type="text/plain"/>
    <generic-icon name="text-x-script"/>
    <glob pattern="*.ll" weight="40"/>
  </mime-type>
  <mime-type type="text/x-hip-src">
    <comment>HIP source code</comment>
    <sub-class-of type="text/x-c++src"/>
    <glob pattern="*.hip" weight="40"/>
  </mime-type>
  <mime-type type="application/x-mirscope-talk">
    <comment>Mirscope talk</comment>
    <sub-class-of type="text/plain"/>
    <generic-icon name="x-office-presentation"/>
    <glob pattern="*.mirscope"/>
  </mime-type>
</mime-info>
