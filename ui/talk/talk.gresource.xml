<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/mirscope/Mirscope/talk">
    <file>edit/ms-slide-card.ui</file>
    <file>edit/ms-slide-desk.ui</file>
    <file>edit/ms-slide-list.ui</file>
    <file>present/ms-presenter.ui</file>
    <file>present/ms-speaker-window.ui</file>
    <file>five-patches.mirscope</file>
  </gresource>
</gresources>
