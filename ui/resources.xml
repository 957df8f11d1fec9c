<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/app/inlay/Inlay">
    <file>findings/findings-panel.ui</file>
    <file>inspector/field.ui</file>
    <file>inspector/inspector.ui</file>
    <file>interchange/transfer-dialog.ui</file>
    <file>layers/layers-panel.ui</file>
    <file>render/render-window.ui</file>
    <file>session/new.inlay</file>
    <file>viewport/viewport.ui</file>
    <file>window/shortcuts.ui</file>
    <file>window/window.ui</file>
    <file>workspace/workspace.ui</file>
    <!-- The application looks for these two by their names. -->
    <file>style.css</file>
    <file alias="icons/scalable/apps/app.inlay.Inlay.svg">icons/app.inlay.Inlay.svg</file>
  </gresource>
</gresources>
