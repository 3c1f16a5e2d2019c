<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/mirscope/Mirscope/pipeline">
    <file>ms-llc-dialog.ui</file>
  </gresource>
</gresources>
