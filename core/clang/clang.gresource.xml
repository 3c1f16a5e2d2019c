<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/clang">
    <file>hip-stand-in.hip</file>
  </gresource>
</gresources>
