<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/mirscope/Mirscope/talk">
    <file>ms-presenter.ui</file>
    <file>ms-slide-card.ui</file>
    <file>ms-slide-list.ui</file>
    <file>ms-speaker-window.ui</file>
    <file>presenter.css</file>
    <file>five-patches.mirscope</file>
  </gresource>
</gresources>
