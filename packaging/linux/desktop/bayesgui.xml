<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-bayesmodel">
    <comment>bayesgui model</comment>
    <icon name="bayesgui"/>
    <glob pattern="*.bayesmodel"/>
  </mime-type>
  <mime-type type="application/x-bayesproject">
    <comment>bayesgui project</comment>
    <icon name="bayesgui"/>
    <glob pattern="*.bayesproject"/>
  </mime-type>
</mime-info>
