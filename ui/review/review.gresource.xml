<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/mirscope/Mirscope/review">
    <file>ms-review-dialog.ui</file>
    <file>ms-review-panel.ui</file>
    <file>ms-review-table.ui</file>
  </gresource>
</gresources>
