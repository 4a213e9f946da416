<?xml version="1.0" encoding="UTF-8"?>
<!-- Action units and visemes to blendshapes. For each feature, the first group that fits the avatar
     is used. The format is in docs/mapper-tables.md. -->
<mapper-table version="1">
  <part name="Eyes">
    <group name="ARKit shapes" shows="gaze">
      <shape name="eyeLookUpLeft|Eye_Left_Up" from="AU63L"/>
      <shape name="eyeLookUpRight|Eye_Right_Up" from="AU63R"/>
      <shape name="eyeLookDownLeft|Eye_Left_Down" from="AU64L"/>
      <shape name="eyeLookDownRight|Eye_Right_Down" from="AU64R"/>
      <shape name="eyeLookOutLeft|Eye_Left_Left" from="AU61L"/>
      <shape name="eyeLookInRight|Eye_Right_Left" from="AU61R"/>
      <shape name="eyeLookInLeft|Eye_Left_Right" from="AU62L"/>
      <shape name="eyeLookOutRight|Eye_Right_Right" from="AU62R"/>
    </group>
    <group name="VRM expressions" shows="gaze">
      <shape name="lookUp" from="AU63"/>
      <shape name="lookDown" from="AU64"/>
      <shape name="lookLeft" from="AU61"/>
      <shape name="lookRight" from="AU62"/>
    </group>
    <group name="ARKit shapes" shows="lids">
      <shape name="eyeBlinkLeft|EyeClosedLeft" from="AU43L" required="true"/>
      <shape name="eyeBlinkRight|EyeClosedRight" from="AU43R" required="true"/>
      <shape name="eyeBlinkLeft|EyeClosedLeft" from="AU64L" gain="0.28"/>
      <shape name="eyeBlinkRight|EyeClosedRight" from="AU64R" gain="0.28"/>
      <shape name="eyeWideLeft" from="AU5L"/>
      <shape name="eyeWideRight" from="AU5R"/>
      <shape name="eyeSquintLeft" from="AU7L" gain="2"/>
      <shape name="eyeSquintRight" from="AU7R" gain="2"/>
      <shape name="eyeSquintLeft" from="AU6L" gain="0.5"/>
      <shape name="eyeSquintRight" from="AU6R" gain="0.5"/>
    </group>
    <group name="VRM expressions" shows="lids">
      <shape name="blinkLeft" from="AU43L" required="true"/>
      <shape name="blinkRight" from="AU43R" required="true"/>
    </group>
    <group name="one blink shape" shows="lids">
      <shape name="blink|eyesClosed|まばたき" from="AU43"/>
    </group>
    <group name="one eye's blink shape" shows="lids">
      <shape name="eyeBlinkLeft|blinkLeft" from="AU43L"/>
      <shape name="eyeBlinkRight|blinkRight" from="AU43R"/>
    </group>
  </part>
  <part name="Brows">
    <group name="ARKit shapes" shows="brows">
      <shape name="browInnerUp" from="AU1" gain="1.2" required="true"/>
      <shape name="browInnerUp" from="AU2" gain="0.3"/>
      <shape name="browOuterUpLeft" from="AU2L" gain="1.2"/>
      <shape name="browOuterUpRight" from="AU2R" gain="1.2"/>
      <shape name="browDownLeft" from="AU4L" gain="1.4"/>
      <shape name="browDownRight" from="AU4R" gain="1.4"/>
      <shape name="browDownLeft" from="AU1L" gain="-0.8"/>
      <shape name="browDownRight" from="AU1R" gain="-0.8"/>
    </group>
    <group name="brow shapes for each side" shows="brows">
      <shape name="browInnerUpLeft|Brow_Raise_Inner_Left" from="AU1L" gain="1.2"/>
      <shape name="browInnerUpRight|Brow_Raise_Inner_Right" from="AU1R" gain="1.2"/>
      <shape name="browOuterUpLeft|Brow_Raise_Outer_Left" from="AU2L" gain="1.2"/>
      <shape name="browOuterUpRight|Brow_Raise_Outer_Right" from="AU2R" gain="1.2"/>
      <shape name="browDownLeft|BrowLowererLeft|Brow_Drop_Left" from="AU4L" gain="1.4"/>
      <shape name="browDownRight|BrowLowererRight|Brow_Drop_Right" from="AU4R" gain="1.4"/>
      <shape name="browDownLeft|BrowLowererLeft|Brow_Drop_Left" from="AU1L" gain="-0.8"/>
      <shape name="browDownRight|BrowLowererRight|Brow_Drop_Right" from="AU1R" gain="-0.8"/>
    </group>
  </part>
  <part name="Face">
    <group name="ARKit shapes" shows="cheeks">
      <shape name="cheekSquintLeft" from="AU6L"/>
      <shape name="cheekSquintRight" from="AU6R"/>
      <shape name="noseSneerLeft" from="AU38L" gain="0.3"/>
      <shape name="noseSneerRight" from="AU38R" gain="0.3"/>
      <shape name="noseSneerLeft" from="AU10L" gain="0.5"/>
      <shape name="noseSneerRight" from="AU10R" gain="0.5"/>
      <shape name="noseSneerLeft" from="AU4L" gain="0.8"/>
      <shape name="noseSneerRight" from="AU4R" gain="0.8"/>
      <shape name="noseSneerLeft" from="AU1L" gain="-0.8"/>
      <shape name="noseSneerRight" from="AU1R" gain="-0.8"/>
    </group>
  </part>
  <part name="Mouth">
    <group name="Oculus visemes" shows="speech" limit="1">
      <shape name="viseme_PP|v_PP|PP" from="closure" gain="0.9" required="true"/>
      <shape name="viseme_PP|v_PP|PP" from="m" gain="0.1"/>
      <shape name="viseme_PP|v_PP|PP" from="f" gain="-0.9"/>
      <shape name="viseme_FF|v_FF|FF" from="f"/>
      <shape name="viseme_aa|v_aa|aa" from="a" required="true" yields="closure"/>
      <shape name="viseme_E|v_E|E" from="e" yields="closure"/>
      <shape name="viseme_I|v_ih|ih|I" from="i" yields="closure"/>
      <shape name="viseme_O|v_oh|oh|O" from="o" yields="closure"/>
      <shape name="viseme_U|v_ou|ou|U" from="u" yields="closure"/>
      <shape name="viseme_TH|v_TH|TH" from="TH" yields="closure"/>
      <shape name="viseme_DD|v_DD|DD" from="DD" yields="closure"/>
      <shape name="viseme_kk|v_kk|kk" from="kk" yields="closure"/>
      <shape name="viseme_CH|v_CH|CH" from="CH" yields="closure"/>
      <shape name="viseme_SS|v_SS|SS" from="SS" yields="closure"/>
      <shape name="viseme_nn|v_nn|nn" from="nn" yields="closure"/>
      <shape name="viseme_RR|v_RR|RR" from="RR" yields="closure"/>
      <!-- Under raised corners, a dropped lower lip makes a V and bares the lower teeth. So a
           smile's open vowels go part of the way to E, which shows the upper ones. -->
      <shape name="viseme_aa|v_aa|aa" from="a" gain="-0.5" with="AU12" yields="closure"/>
      <shape name="viseme_E|v_E|E" from="a" gain="0.4" with="AU12" yields="closure"/>
      <shape name="viseme_O|v_oh|oh|O" from="o" gain="-0.55" with="AU12" yields="closure"/>
      <shape name="viseme_U|v_ou|ou|U" from="o" gain="0.2" with="AU12" yields="closure"/>
      <shape name="viseme_E|v_E|E" from="o" gain="0.15" with="AU12" yields="closure"/>
    </group>
    <group name="ARKit shapes" shows="speech">
      <shape name="jawOpen" from="a" gain="0.45" required="true" yields="closure"/>
      <shape name="jawOpen" from="e" gain="0.3" yields="closure"/>
      <shape name="jawOpen" from="i" gain="0.15" yields="closure"/>
      <shape name="jawOpen" from="o" gain="0.35" yields="closure"/>
      <shape name="jawOpen" from="u" gain="0.1" yields="closure"/>
      <shape name="jawOpen" from="a" gain="-0.12" with="AU12" yields="closure"/>
      <shape name="jawOpen" from="o" gain="-0.12" with="AU12" yields="closure"/>
      <shape name="mouthLowerDownLeft" from="a" gain="0.3" yields="closure"/>
      <shape name="mouthLowerDownRight" from="a" gain="0.3" yields="closure"/>
      <shape name="mouthLowerDownLeft" from="speaking" gain="-0.25" with="AU12L"/>
      <shape name="mouthLowerDownRight" from="speaking" gain="-0.25" with="AU12R"/>
      <shape name="mouthLowerDownLeft" from="e" gain="0.3" yields="closure"/>
      <shape name="mouthLowerDownRight" from="e" gain="0.3" yields="closure"/>
      <shape name="mouthLowerDownLeft" from="i" gain="0.3" yields="closure"/>
      <shape name="mouthLowerDownRight" from="i" gain="0.3" yields="closure"/>
      <shape name="mouthStretchLeft" from="e" gain="0.25" yields="closure"/>
      <shape name="mouthStretchRight" from="e" gain="0.25" yields="closure"/>
      <shape name="mouthStretchLeft" from="i" gain="0.35" yields="closure"/>
      <shape name="mouthStretchRight" from="i" gain="0.35" yields="closure"/>
      <shape name="mouthFunnel|LipFunnel" from="o" gain="0.6" yields="closure"/>
      <shape name="mouthFunnel|LipFunnel" from="u" gain="0.3" yields="closure"/>
      <shape name="mouthFunnel|LipFunnel" from="o" gain="-0.4" with="AU12" yields="closure"/>
      <shape name="mouthPucker|LipPucker|Mouth_Pout" from="o" gain="0.2" with="AU12"
        yields="closure"/>
      <shape name="mouthPucker|LipPucker|Mouth_Pout" from="u" gain="0.8" yields="closure"/>
      <shape name="mouthPressLeft" from="m" gain="0.2"/>
      <shape name="mouthPressRight" from="m" gain="0.2"/>
      <shape name="mouthPressLeft" from="closure" gain="0.25"/>
      <shape name="mouthPressRight" from="closure" gain="0.25"/>
      <shape name="mouthRollLower" from="f" gain="0.5"/>
      <shape name="mouthUpperUpLeft" from="f" gain="0.2"/>
      <shape name="mouthUpperUpRight" from="f" gain="0.2"/>
    </group>
    <group name="VRM expressions" shows="speech" limit="1">
      <shape name="aa|Fcl_MTH_A|あ|A" from="a" required="true" yields="closure"/>
      <shape name="ee|Fcl_MTH_E|え|E" from="e" yields="closure"/>
      <shape name="ih|Fcl_MTH_I|い|I" from="i" yields="closure"/>
      <shape name="oh|Fcl_MTH_O|お|O" from="o" yields="closure"/>
      <shape name="ou|Fcl_MTH_U|う|U" from="u" yields="closure"/>
      <shape name="ih|Fcl_MTH_I|い|I" from="f" gain="0.25"/>
    </group>
    <group name="one open-mouth shape" shows="speech">
      <shape name="mouthOpen" from="a" gain="0.8" yields="closure"/>
      <shape name="mouthOpen" from="e" gain="0.7" yields="closure"/>
      <shape name="mouthOpen" from="i" gain="0.5" yields="closure"/>
      <shape name="mouthOpen" from="o" gain="0.7" yields="closure"/>
      <shape name="mouthOpen" from="u" gain="0.4" yields="closure"/>
    </group>
    <!-- Speech has the mouth first: what would keep the lips apart yields to it. -->
    <group name="ARKit shapes" shows="mouth">
      <shape name="mouthSmileLeft|MouthCornerPullLeft" from="AU12L" gain="0.35" required="true"/>
      <shape name="mouthSmileRight|MouthCornerPullRight" from="AU12R" gain="0.35" required="true"/>
      <shape name="mouthSmileLeft|MouthCornerPullLeft" from="AU12L" gain="0.1" yields="closure"/>
      <shape name="mouthSmileRight|MouthCornerPullRight" from="AU12R" gain="0.1" yields="closure"/>
      <shape name="mouthSmileLeft|MouthCornerPullLeft" from="AU12L" gain="0.4" yields="speaking"/>
      <shape name="mouthSmileRight|MouthCornerPullRight" from="AU12R" gain="0.4" yields="speaking"/>
      <shape name="mouthSmileLeft|MouthCornerPullLeft" from="AU12L" gain="-0.12" with="o"/>
      <shape name="mouthSmileRight|MouthCornerPullRight" from="AU12R" gain="-0.12" with="o"/>
      <shape name="mouthUpperUpLeft" from="speaking" gain="0.3" with="AU12L" yields="closure"/>
      <shape name="mouthUpperUpRight" from="speaking" gain="0.3" with="AU12R" yields="closure"/>
      <shape name="mouthUpperUpLeft" from="AU10L" yields="closure"/>
      <shape name="mouthUpperUpRight" from="AU10R" yields="closure"/>
      <shape name="mouthDimpleLeft" from="AU14L"/>
      <shape name="mouthDimpleRight" from="AU14R"/>
      <shape name="mouthFrownLeft|MouthSadLeft" from="AU15L"/>
      <shape name="mouthFrownRight|MouthSadRight" from="AU15R"/>
      <shape name="mouthFrownLeft|MouthSadLeft" from="AU15L" gain="-0.5" with="u"/>
      <shape name="mouthFrownRight|MouthSadRight" from="AU15R" gain="-0.5" with="u"/>
      <shape name="mouthLowerDownLeft" from="AU16L" yields="closure"/>
      <shape name="mouthLowerDownRight" from="AU16R" yields="closure"/>
      <shape name="mouthLowerDownLeft" from="AU25L" gain="0.3" yields="speaking"/>
      <shape name="mouthLowerDownRight" from="AU25R" gain="0.3" yields="speaking"/>
      <shape name="mouthUpperUpLeft" from="AU25L" gain="0.2" yields="speaking"/>
      <shape name="mouthUpperUpRight" from="AU25R" gain="0.2" yields="speaking"/>
      <!-- A smile parts its lips by the upper one. -->
      <shape name="mouthLowerDownLeft" from="AU25L" gain="-0.25" with="AU12L" yields="speaking"/>
      <shape name="mouthLowerDownRight" from="AU25R" gain="-0.25" with="AU12R" yields="speaking"/>
      <shape name="mouthUpperUpLeft" from="AU25L" gain="0.2" with="AU12L" yields="speaking"/>
      <shape name="mouthUpperUpRight" from="AU25R" gain="0.2" with="AU12R" yields="speaking"/>
      <shape name="mouthShrugLower" from="AU17"/>
      <shape name="mouthPucker|LipPucker|Mouth_Pout" from="AU18"/>
      <shape name="mouthFrownLeft|MouthSadLeft" from="AU23L" gain="0.7"/>
      <shape name="mouthFrownRight|MouthSadRight" from="AU23R" gain="0.7"/>
      <shape name="mouthShrugLower" from="AU23" gain="0.3"/>
      <shape name="mouthStretchLeft" from="AU20L"/>
      <shape name="mouthStretchRight" from="AU20R"/>
      <shape name="mouthFunnel|LipFunnel" from="AU22" yields="closure"/>
      <shape name="mouthPressLeft" from="AU23L" gain="0.3"/>
      <shape name="mouthPressRight" from="AU23R" gain="0.3"/>
      <shape name="mouthPressLeft" from="AU24L"/>
      <shape name="mouthPressRight" from="AU24R"/>
      <shape name="jawOpen" from="AU25" gain="0.1" yields="speaking"/>
      <shape name="jawOpen" from="AU26" gain="0.15" yields="closure"/>
      <shape name="jawOpen" from="AU26" gain="0.35" yields="speaking"/>
      <shape name="jawOpen" from="AU27" gain="0.3" yields="closure"/>
      <shape name="jawOpen" from="AU27" gain="0.6" yields="speaking"/>
      <shape name="jawForward" from="AU29"/>
      <shape name="jawRight" from="AU30"/>
      <shape name="mouthRollLower" from="AU32" gain="0.7"/>
    </group>
    <group name="VRM emotions" shows="mouth" limit="1">
      <shape name="happy|joy" from="AU12" gain="0.5" yields="closure"/>
      <shape name="happy|joy" from="AU12" gain="0.4" yields="speaking"/>
      <shape name="sad|sorrow" from="AU15"/>
      <shape name="angry" from="AU4" gain="1.2"/>
      <shape name="angry" from="AU1" gain="-1.2"/>
      <shape name="surprised" from="AU2" gain="0.5" yields="closure"/>
      <shape name="surprised" from="AU2" gain="0.4" yields="speaking"/>
    </group>
    <group name="one smile shape" shows="mouth">
      <shape name="mouthSmile" from="AU12"/>
    </group>
  </part>
</mapper-table>
