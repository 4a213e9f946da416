<?xml version="1.0" encoding="UTF-8"?>
<!-- The humanoid profile: any rig, by the roles of its bones. The format is in docs/mapper-
     tables.md. -->
<mapper-table version="1">
  <part name="Trunk">
    <follow bone="hips" joint="HumanoidRoot"/>
    <move bone="hips" x="182" y="181" z="183"/>
    <follow bone="spine" joint="vl1" if-last="vt1"/>
    <follow bone="chest" joint="vt7" if-last="vt1"/>
    <follow bone="upperChest" joint="vt1" if-last="vt1"/>
  </part>
  <part name="Head">
    <follow bone="neck" joint="vc4"/>
    <follow bone="head" joint="skullbase"/>
  </part>
  <part name="Arms">
    <follow bone="leftShoulder" joint="l_sternoclavicular"/>
    <sink bone="leftShoulder" from="leftUpperArm" to="leftLowerArm" share="-0.1"/>
    <follow bone="leftUpperArm" joint="l_shoulder"/>
    <aim bone="leftUpperArm" at="leftLowerArm" bend="leftHand"
         direction="0.0138446 -0.9951645 -0.0972420"/>
    <follow bone="leftLowerArm" joint="l_elbow"/>
    <aim bone="leftLowerArm" at="leftHand"
         direction="0.0037094 -0.9993186 0.0367233"/>
    <follow bone="leftHand" joint="l_wrist"/>
    <aim bone="leftHand" at="leftMiddleProximal" front="leftIndexProximal" back="leftLittleProximal"
         direction="0.0153526 -0.9979211 0.0625915"/>
    <twist from="leftUpperArm" to="leftLowerArm" of="leftUpperArm"/>
    <twist from="leftLowerArm" to="leftHand" of="leftHand"/>
    <follow bone="rightShoulder" joint="r_sternoclavicular"/>
    <sink bone="rightShoulder" from="rightUpperArm" to="rightLowerArm" share="0.1"/>
    <follow bone="rightUpperArm" joint="r_shoulder"/>
    <aim bone="rightUpperArm" at="rightLowerArm" bend="rightHand"
         direction="-0.0138446 -0.9951645 -0.0972420"/>
    <follow bone="rightLowerArm" joint="r_elbow"/>
    <aim bone="rightLowerArm" at="rightHand"
         direction="-0.0037094 -0.9993186 0.0367233"/>
    <follow bone="rightHand" joint="r_wrist"/>
    <aim bone="rightHand" at="rightMiddleProximal" front="rightIndexProximal" back="rightLittleProximal"
         direction="-0.0153526 -0.9979211 0.0625915"/>
    <twist from="rightUpperArm" to="rightLowerArm" of="rightUpperArm"/>
    <twist from="rightLowerArm" to="rightHand" of="rightHand"/>
  </part>
  <part name="Hands">
    <follow bone="leftThumbMetacarpal" joint="l_thumb1"/>
    <aim bone="leftThumbMetacarpal" at="leftThumbProximal"
         direction="0.0651678 -0.2587424 0.9637456"/>
    <follow bone="leftThumbProximal" joint="l_thumb2"/>
    <aim bone="leftThumbProximal" at="leftThumbDistal"
         direction="-0.1127532 -0.4495520 0.8861093"/>
    <follow bone="leftThumbDistal" joint="l_thumb3"/>
    <follow bone="leftIndexProximal" joint="l_index1"/>
    <aim bone="leftIndexProximal" at="leftIndexIntermediate"
         direction="-0.0154099 -0.9972387 0.0726465"/>
    <follow bone="leftIndexIntermediate" joint="l_index2"/>
    <aim bone="leftIndexIntermediate" at="leftIndexDistal"
         direction="-0.0400888 -0.9977654 0.0534517"/>
    <follow bone="leftIndexDistal" joint="l_index3"/>
    <follow bone="leftMiddleProximal" joint="l_middle1"/>
    <aim bone="leftMiddleProximal" at="leftMiddleIntermediate"
         direction="-0.0402848 -0.9979643 0.0494404"/>
    <follow bone="leftMiddleIntermediate" joint="l_middle2"/>
    <aim bone="leftMiddleIntermediate" at="leftMiddleDistal"
         direction="-0.0419231 -0.9985319 0.0343007"/>
    <follow bone="leftMiddleDistal" joint="l_middle3"/>
    <follow bone="leftRingProximal" joint="l_ring1"/>
    <aim bone="leftRingProximal" at="leftRingIntermediate"
         direction="-0.0586951 -0.9978162 0.0302942"/>
    <follow bone="leftRingIntermediate" joint="l_ring2"/>
    <aim bone="leftRingIntermediate" at="leftRingDistal"
         direction="-0.0496883 -0.9979061 0.0414069"/>
    <follow bone="leftRingDistal" joint="l_ring3"/>
    <follow bone="leftLittleProximal" joint="l_pinky1"/>
    <aim bone="leftLittleProximal" at="leftLittleIntermediate"
         direction="-0.0579891 -0.9978961 0.0289946"/>
    <follow bone="leftLittleIntermediate" joint="l_pinky2"/>
    <aim bone="leftLittleIntermediate" at="leftLittleDistal"
         direction="-0.0570044 -0.9975762 0.0399030"/>
    <follow bone="leftLittleDistal" joint="l_pinky3"/>
    <follow bone="rightThumbMetacarpal" joint="r_thumb1"/>
    <aim bone="rightThumbMetacarpal" at="rightThumbProximal"
         direction="-0.0651678 -0.2587424 0.9637456"/>
    <follow bone="rightThumbProximal" joint="r_thumb2"/>
    <aim bone="rightThumbProximal" at="rightThumbDistal"
         direction="0.1127532 -0.4495520 0.8861093"/>
    <follow bone="rightThumbDistal" joint="r_thumb3"/>
    <follow bone="rightIndexProximal" joint="r_index1"/>
    <aim bone="rightIndexProximal" at="rightIndexIntermediate"
         direction="0.0154099 -0.9972387 0.0726465"/>
    <follow bone="rightIndexIntermediate" joint="r_index2"/>
    <aim bone="rightIndexIntermediate" at="rightIndexDistal"
         direction="0.0400888 -0.9977654 0.0534517"/>
    <follow bone="rightIndexDistal" joint="r_index3"/>
    <follow bone="rightMiddleProximal" joint="r_middle1"/>
    <aim bone="rightMiddleProximal" at="rightMiddleIntermediate"
         direction="0.0402848 -0.9979643 0.0494404"/>
    <follow bone="rightMiddleIntermediate" joint="r_middle2"/>
    <aim bone="rightMiddleIntermediate" at="rightMiddleDistal"
         direction="0.0419231 -0.9985319 0.0343007"/>
    <follow bone="rightMiddleDistal" joint="r_middle3"/>
    <follow bone="rightRingProximal" joint="r_ring1"/>
    <aim bone="rightRingProximal" at="rightRingIntermediate"
         direction="0.0586951 -0.9978162 0.0302942"/>
    <follow bone="rightRingIntermediate" joint="r_ring2"/>
    <aim bone="rightRingIntermediate" at="rightRingDistal"
         direction="0.0496883 -0.9979061 0.0414069"/>
    <follow bone="rightRingDistal" joint="r_ring3"/>
    <follow bone="rightLittleProximal" joint="r_pinky1"/>
    <aim bone="rightLittleProximal" at="rightLittleIntermediate"
         direction="0.0579891 -0.9978961 0.0289946"/>
    <follow bone="rightLittleIntermediate" joint="r_pinky2"/>
    <aim bone="rightLittleIntermediate" at="rightLittleDistal"
         direction="0.0570044 -0.9975762 0.0399030"/>
    <follow bone="rightLittleDistal" joint="r_pinky3"/>
  </part>
  <part name="Legs">
    <follow bone="leftUpperLeg" joint="l_hip"/>
    <turn bone="leftUpperLeg" x="-90" when="seated"/>
    <follow bone="leftLowerLeg" joint="l_knee"/>
    <turn bone="leftLowerLeg" x="90" when="seated"/>
    <follow bone="leftFoot" joint="l_midtarsal"/>
    <follow bone="leftToes" joint="l_metatarsal"/>
    <follow bone="rightUpperLeg" joint="r_hip"/>
    <turn bone="rightUpperLeg" x="-90" when="seated"/>
    <follow bone="rightLowerLeg" joint="r_knee"/>
    <turn bone="rightLowerLeg" x="90" when="seated"/>
    <follow bone="rightFoot" joint="r_midtarsal"/>
    <follow bone="rightToes" joint="r_metatarsal"/>
  </part>
  <part name="Face">
    <include table="eye-bones"/>
    <include table="face-shapes"/>
    <include table="face-bones"/>
  </part>
</mapper-table>
