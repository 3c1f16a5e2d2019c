<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/mirscope/Mirscope/export">
    <file>ms-export-dialog.ui</file>
  </gresource>
</gresources>
