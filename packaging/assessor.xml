<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-assessor-campaign">
    <comment>Assessor campaign</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="assessor"/>
    <glob pattern="*.campaign"/>
  </mime-type>
  <mime-type type="application/x-assessor-pack">
    <comment>Assessor pack</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="assessor"/>
    <!-- Java's Pack200 claims this ending too. Ours is the one that holds an SQLite file. -->
    <glob pattern="*.pack"/>
  </mime-type>
</mime-info>
