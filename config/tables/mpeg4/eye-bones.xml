<?xml version="1.0" encoding="UTF-8"?>
<!-- Gaze on any rig with eye bones. -->
<mapper-table version="1">
  <group name="eye bones" shows="gaze">
    <bone name="leftEye">
      <rotate fap="25" about="1 0 0" radians="0.00001"/>
      <rotate fap="23" about="0 1 0" radians="0.00001"/>
    </bone>
    <bone name="rightEye">
      <rotate fap="26" about="1 0 0" radians="0.00001"/>
      <rotate fap="24" about="0 1 0" radians="0.00001"/>
    </bone>
  </group>
</mapper-table>
