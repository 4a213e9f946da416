<?xml version="1.0" encoding="UTF-8"?>
<!-- What different tools call one blendshape. Clips, GRETA, lips and face tracking all find a shape
     by any name in its row, after the one that they asked for. Case, separators, prefixes and the
     place of "left" need no row. -->
<shape-names version="1">
  <!-- Oculus visemes, and Daz's for Genesis 8 and 9 -->
  <same names="viseme_PP v_PP eCTRLvM facs_ctrl_vM"/>
  <same names="viseme_FF v_FF eCTRLvF facs_ctrl_vF"/>
  <same names="viseme_TH v_TH eCTRLvTH facs_ctrl_vTH"/>
  <same names="viseme_DD v_DD eCTRLvT facs_ctrl_vT"/>
  <same names="viseme_kk v_kk eCTRLvK facs_ctrl_vK"/>
  <same names="viseme_CH v_CH eCTRLvSH facs_ctrl_vSH"/>
  <same names="viseme_SS v_SS eCTRLvS facs_ctrl_vS"/>
  <same names="viseme_nn v_nn eCTRLvL facs_ctrl_vL"/>
  <same names="viseme_RR v_RR eCTRLvER facs_ctrl_vER"/>
  <same names="viseme_aa v_aa eCTRLvAA facs_ctrl_vAA"/>
  <same names="viseme_E viseme_ee v_E v_ee eCTRLvEH facs_ctrl_vEH"/>
  <same names="viseme_I viseme_ih v_ih eCTRLvIY facs_ctrl_vIY"/>
  <same names="viseme_O viseme_oh v_oh eCTRLvOW facs_ctrl_vOW"/>
  <same names="viseme_U viseme_ou v_ou eCTRLvUW facs_ctrl_vUW"/>
  <!-- VRM's expressions, and the shapes that VRoid and MMD have for them -->
  <same names="aa Fcl_MTH_A あ"/>
  <same names="ih Fcl_MTH_I い"/>
  <same names="ou Fcl_MTH_U う"/>
  <same names="ee Fcl_MTH_E え"/>
  <same names="oh Fcl_MTH_O お"/>
  <same names="blink eyesClosed Eye_Blink Fcl_EYE_Close まばたき eCTRLEyesClosed"/>
  <same names="blinkLeft Fcl_EYE_Close_L ウィンク２ eCTRLEyesClosedL"/>
  <same names="blinkRight Fcl_EYE_Close_R ｳｨﾝｸ２右 ウィンク２右 eCTRLEyesClosedR"/>
  <same names="happy Fcl_ALL_Joy"/>
  <same names="angry Fcl_ALL_Angry"/>
  <same names="sad Fcl_ALL_Sorrow"/>
  <same names="relaxed Fcl_ALL_Fun"/>
  <same names="surprised Fcl_ALL_Surprised"/>
  <!-- ARKit's shapes, and Character Creator's, Daz's and MMD's -->
  <same names="browOuterUpLeft Brow_Raise_Outer_L eCTRLBrowOuterUp-DownL"/>
  <same names="browOuterUpRight Brow_Raise_Outer_R eCTRLBrowOuterUp-DownR"/>
  <same names="browDownLeft Brow_Drop_L"/>
  <same names="browDownRight Brow_Drop_R"/>
  <same names="browInnerUp eCTRLBrowInnerUp-Down"/>
  <same names="cheekSquintLeft Cheek_Raise_L"/>
  <same names="cheekSquintRight Cheek_Raise_R"/>
  <same names="mouthOpen eCTRLMouthOpen"/>
  <same names="mouthSmile eCTRLMouthSmile 口角上げ にやり"/>
</shape-names>
