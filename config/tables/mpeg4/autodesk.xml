<?xml version="1.0" encoding="UTF-8"?>
<!-- The Autodesk profile: Character Generator rigs, posed as GRETA's Unity scripts pose them.
     The format is in docs/mapper-tables.md. -->
<mapper-table version="1">
  <signature bone="Hips"/>
  <signature bone="LeftArm"/>
  <signature bone="RightArm"/>
  <signature bone="LipCornerL|BrowInnerL|SpineV"/>
  <part name="Trunk">
    <follow bone="Hips" joint="HumanoidRoot"/>
    <move bone="Hips" x="182" y="181" z="183"/>
    <follow bone="Spine" joint="vl5"/>
    <counter bone="SpineV" of="Spine" share="-0.5"/>
    <follow bone="Spine1" joint="vl3"/>
    <counter bone="Spine1V" of="Spine1" share="-0.5"/>
    <follow bone="Spine2" joint="vl1"/>
    <counter bone="Spine2V" of="Spine2" share="-0.5"/>
    <follow bone="Spine3" joint="vt12"/>
    <follow bone="Spine4" joint="vt6"/>
  </part>
  <part name="Head">
    <follow bone="Neck" joint="vc7"/>
    <follow bone="Neck1" joint="vc5"/>
    <follow bone="Head" joint="skullbase"/>
  </part>
  <part name="Arms">
    <follow bone="LeftShoulder" joint="l_sternoclavicular" below="vt1"/>
    <turn bone="LeftShoulder" axes="parent" z="9"/>
    <follow bone="LeftArm" joint="l_shoulder" below="vt1"/>
    <turn bone="LeftArm" axes="parent" z="-81"/>
    <roll bone="LeftArmRoll" of="LeftArm" share="0.5"/>
    <follow bone="LeftForeArm" joint="l_elbow"/>
    <follow bone="LeftHand" joint="l_wrist"/>
    <roll bone="LeftForeArmRoll" of="LeftHand" share="0.75"/>
    <follow bone="RightShoulder" joint="r_sternoclavicular" below="vt1"/>
    <turn bone="RightShoulder" axes="parent" z="-9"/>
    <follow bone="RightArm" joint="r_shoulder" below="vt1"/>
    <turn bone="RightArm" axes="parent" z="-81"/>
    <roll bone="RightArmRoll" of="RightArm" share="0.5"/>
    <follow bone="RightForeArm" joint="r_elbow"/>
    <follow bone="RightHand" joint="r_wrist"/>
    <roll bone="RightForeArmRoll" of="RightHand" share="0.75"/>
  </part>
  <part name="Hands">
    <follow bone="LeftHandThumb1" joint="l_thumb1"/>
    <turn bone="LeftHandThumb1" axes="parent" x="15" z="20"/>
    <turn bone="LeftHandThumb1" axes="parent" y="33"/>
    <follow bone="LeftHandThumb2" joint="l_thumb2"/>
    <follow bone="LeftHandThumb3" joint="l_thumb3"/>
    <follow bone="LeftHandIndex0" joint="l_index0"/>
    <follow bone="LeftHandIndex1" joint="l_index1" below="l_index0"/>
    <follow bone="LeftHandIndex2" joint="l_index2"/>
    <follow bone="LeftHandIndex3" joint="l_index3"/>
    <follow bone="LeftHandMiddle1" joint="l_middle1" below="l_middle0"/>
    <follow bone="LeftHandMiddle2" joint="l_middle2"/>
    <follow bone="LeftHandMiddle3" joint="l_middle3"/>
    <follow bone="LeftHandRing1" joint="l_ring1" below="l_ring0"/>
    <follow bone="LeftHandRing2" joint="l_ring2"/>
    <follow bone="LeftHandRing3" joint="l_ring3"/>
    <follow bone="LeftHandPinky0" joint="l_pinky0"/>
    <follow bone="LeftHandPinky1" joint="l_pinky1" below="l_pinky0"/>
    <follow bone="LeftHandPinky2" joint="l_pinky2"/>
    <follow bone="LeftHandPinky3" joint="l_pinky3"/>
    <follow bone="RightHandThumb1" joint="r_thumb1"/>
    <turn bone="RightHandThumb1" axes="parent" x="15" z="20"/>
    <turn bone="RightHandThumb1" axes="parent" y="33"/>
    <follow bone="RightHandThumb2" joint="r_thumb2"/>
    <follow bone="RightHandThumb3" joint="r_thumb3"/>
    <follow bone="RightHandIndex0" joint="r_index0"/>
    <follow bone="RightHandIndex1" joint="r_index1" below="r_index0"/>
    <follow bone="RightHandIndex2" joint="r_index2"/>
    <follow bone="RightHandIndex3" joint="r_index3"/>
    <follow bone="RightHandMiddle1" joint="r_middle1" below="r_middle0"/>
    <follow bone="RightHandMiddle2" joint="r_middle2"/>
    <follow bone="RightHandMiddle3" joint="r_middle3"/>
    <follow bone="RightHandRing1" joint="r_ring1" below="r_ring0"/>
    <follow bone="RightHandRing2" joint="r_ring2"/>
    <follow bone="RightHandRing3" joint="r_ring3"/>
    <follow bone="RightHandPinky0" joint="r_pinky0"/>
    <follow bone="RightHandPinky1" joint="r_pinky1" below="r_pinky0"/>
    <follow bone="RightHandPinky2" joint="r_pinky2"/>
    <follow bone="RightHandPinky3" joint="r_pinky3"/>
  </part>
  <part name="Legs">
    <follow bone="LeftUpLeg" joint="l_hip" below="sacroiliac"/>
    <turn bone="LeftUpLeg" axes="parent" x="-90" when="seated"/>
    <roll bone="LeftUpLegRoll" of="LeftUpLeg" share="0.5"/>
    <follow bone="LeftLeg" joint="l_knee"/>
    <turn bone="LeftLeg" axes="parent" y="-90" when="seated"/>
    <follow bone="LeftFoot" joint="l_ankle"/>
    <follow bone="LeftToeBase" joint="l_midtarsal" below="l_subtalar"/>
    <follow bone="RightUpLeg" joint="r_hip" below="sacroiliac"/>
    <turn bone="RightUpLeg" axes="parent" x="-90" when="seated"/>
    <roll bone="RightUpLegRoll" of="RightUpLeg" share="0.5"/>
    <follow bone="RightLeg" joint="r_knee"/>
    <turn bone="RightLeg" axes="parent" y="-90" when="seated"/>
    <follow bone="RightFoot" joint="r_ankle"/>
    <follow bone="RightToeBase" joint="r_midtarsal" below="r_subtalar"/>
  </part>
  <part name="Face">
    <face-axes up="1 0 0" left="0 1 0"/>
    <include table="eye-bones"/>
    <include table="face-bones"/>
    <include table="face-shapes"/>
  </part>
</mapper-table>
