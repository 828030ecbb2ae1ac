<?xml version="1.0"?>
<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN" "https://checkstyle.org/dtds/configuration_1_3.dtd">
<module name="Checker">
  <property name="severity" value="warning"/>
  <module name="LineLength"/>
  <module name="TreeWalker">
    <module name="FinalLocalVariable"/>
    <module name="HiddenField"/>
    <module name="Indentation"/>
    <module name="JavadocParagraph"/>
    <module name="MagicNumber"/>
    <module name="RequireThis"/>
    <module name="UnusedImports"/>
    <module name="UnusedLocalVariable"/>
  </module>
</module>
