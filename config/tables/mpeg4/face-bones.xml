<?xml version="1.0" encoding="UTF-8"?>
<!-- Faces made of bones: Autodesk Character Generator's, and Microsoft Rocketbox's. Directions
     are the model's: left, up, forward. -->
<mapper-table version="1">
  <group name="brow bones" shows="brows">
    <bone name="BrowInnerL|LInnerEyebrow">
      <translate fap="31" along="0 1 0" unit="ENS"/>
      <translate fap="37" along="-1 0 0.5" unit="ES"/>
    </bone>
    <bone name="BrowInnerR|RInnerEyebrow">
      <translate fap="32" along="0 1 0" unit="ENS"/>
      <translate fap="38" along="1 0 0.5" unit="ES"/>
    </bone>
    <bone name="BrowOuterL|LOuterEyebrow">
      <translate fap="35" along="0 1 0" unit="ENS"/>
      <translate fap="35" along="0 0 -0.25" unit="ES"/>
    </bone>
    <bone name="BrowOuterR|ROuterEyebrow">
      <translate fap="36" along="0 1 0" unit="ENS"/>
      <translate fap="36" along="0 0 -0.25" unit="ES"/>
    </bone>
  </group>
  <group name="lid bones" shows="lids">
    <bone name="UpperLidL|LEyeBlinkTop">
      <translate fap="19" along="0 -1 0" unit="LIDL"/>
    </bone>
    <bone name="UpperLidR|REyeBlinkTop">
      <translate fap="20" along="0 -1 0" unit="LIDR"/>
    </bone>
    <bone name="LowerLidL|LEyeBlinkBottom">
      <translate fap="21" along="0 1 0" unit="LIDL"/>
    </bone>
    <bone name="LowerLidR|REyeBlinkBottom">
      <translate fap="22" along="0 1 0" unit="LIDR"/>
    </bone>
  </group>
  <group name="cheek and nose bones" shows="cheeks">
    <bone name="CheekL">
      <translate fap="41" along="0 1 0" unit="ENS"/>
    </bone>
    <bone name="CheekR">
      <translate fap="42" along="0 1 0" unit="ENS"/>
    </bone>
    <bone name="Nostrils">
      <scale fap="61" or="62" by="0.03125 0.00390625 0.00195312" unit="ENS"/>
    </bone>
  </group>
  <group name="jaw and lip bones" shows="speech mouth">
    <bone name="jaw|Jaw">
      <rotate fap="3" about="1 0 0" radians="0.0008"/>
      <rotate fap="15" about="0 -1 0" radians="0.0008"/>
      <translate fap="14" along="0 0 1" unit="MNS"/>
    </bone>
    <bone name="LipCornerL|LMouthCorner" required="true">
      <translate fap="53" along="1 0 0" unit="MW"/>
      <translate fap="59" along="0 1 0" unit="MNS"/>
      <rotate fap="6" about="0 1 0" radians="0.0008"/>
    </bone>
    <bone name="LipCornerR|RMouthCorner" required="true">
      <translate fap="54" along="-1 0 0" unit="MW"/>
      <translate fap="60" along="0 1 0" unit="MNS"/>
      <rotate fap="7" about="0 -1 0" radians="0.0008"/>
    </bone>
    <bone name="LipUpperL|LUpperlip">
      <translate fap="55" along="0 -1 0" unit="MNS"/>
      <translate fap="17" along="0 0 1" unit="MNS"/>
      <translate fap="53" along="0.25 0 0" unit="MW"/>
      <rotate fap="8" about="1 0 0" radians="0.0008"/>
    </bone>
    <bone name="LipUpperR|RUpperlip">
      <translate fap="56" along="0 -1 0" unit="MNS"/>
      <translate fap="17" along="0 0 1" unit="MNS"/>
      <translate fap="54" along="-0.25 0 0" unit="MW"/>
      <rotate fap="9" about="1 0 0" radians="0.0008"/>
    </bone>
    <bone name="LipLowerL|LMouthBottom">
      <translate fap="57" along="0 1 0" unit="MNS"/>
      <translate fap="16" along="0 0 1" unit="MNS"/>
      <translate fap="53" along="0.25 0 0" unit="MW"/>
      <rotate fap="10" about="-1 0 0" radians="0.0008"/>
    </bone>
    <bone name="LipLowerR|RMouthBottom">
      <translate fap="58" along="0 1 0" unit="MNS"/>
      <translate fap="16" along="0 0 1" unit="MNS"/>
      <translate fap="54" along="-0.25 0 0" unit="MW"/>
      <rotate fap="11" about="-1 0 0" radians="0.0008"/>
    </bone>
    <bone name="MUpperLip">
      <translate fap="55" along="0 -1 0" unit="MNS"/>
      <translate fap="17" along="0 0 1" unit="MNS"/>
    </bone>
    <bone name="MBottomLip">
      <translate fap="57" along="0 0.6 0" unit="MNS"/>
      <translate fap="16" along="0 0 1" unit="MNS"/>
    </bone>
  </group>
  <group name="the jaw bone" shows="speech">
    <bone name="jaw|Jaw">
      <rotate fap="3" about="1 0 0" radians="0.0008"/>
      <rotate fap="15" about="0 -1 0" radians="0.0008"/>
      <translate fap="14" along="0 0 1" unit="MNS"/>
    </bone>
  </group>
</mapper-table>
