using UnityEngine;

namespace Animblend.Samples
{
    /// <summary>
    /// Stands in for your own model. Its bones are named after their humanoid roles, and are made
    /// before Animblend Character takes their pose as the rest pose.
    /// </summary>
    [DefaultExecutionOrder(-200)]
    public sealed class StickFigure : MonoBehaviour
    {
        const float Thickness = 0.06f;

        void Awake()
        {
            Transform hips = new GameObject("hips").transform;
            hips.SetParent(transform, false);
            hips.localPosition = new Vector3(0, 0.95f, 0);
            Transform spine = AddBone(hips, "spine", 0, 0.1f, 0);
            Transform chest = AddBone(AddBone(spine, "chest", 0, 0.11f, 0), "upperChest", 0, 0.11f, 0);
            Transform head = AddBone(AddBone(chest, "neck", 0, 0.15f, 0), "head", 0, 0.08f, 0);
            AddBlock(head, new Vector3(0, 0.1f, 0.02f), new Vector3(0.15f, 0.2f, 0.18f));
            AddLimbs(hips, chest, "left", -1);
            AddLimbs(hips, chest, "right", 1);
        }

        static void AddLimbs(Transform hips, Transform chest, string side, float x)
        {
            Transform bone = AddBone(chest, side + "Shoulder", 0.04f * x, 0.1f, 0);
            bone = AddBone(bone, side + "UpperArm", 0.148f * x, -0.02f, 0);
            bone = AddBone(bone, side + "LowerArm", 0.275f * x, 0, 0);
            bone = AddBone(bone, side + "Hand", 0.245f * x, 0, 0);
            AddBlock(bone, new Vector3(0.08f * x, 0, 0), new Vector3(0.16f, 0.025f, 0.08f));
            bone = AddBone(hips, side + "UpperLeg", 0.082f * x, -0.06f, 0);
            bone = AddBone(bone, side + "LowerLeg", 0, -0.405f, 0);
            bone = AddBone(bone, side + "Foot", 0, -0.405f, -0.01f);
            AddBone(bone, side + "Toes", 0, -0.06f, 0.125f);
        }

        static Transform AddBone(Transform parent, string role, float x, float y, float z)
        {
            var offset = new Vector3(x, y, z);
            AddBlock(parent, offset * 0.5f,
                new Vector3(Mathf.Abs(x) + Thickness, Mathf.Abs(y) + Thickness, Mathf.Abs(z) + Thickness));
            Transform bone = new GameObject(role).transform;
            bone.SetParent(parent, false);
            bone.localPosition = offset;
            return bone;
        }

        static void AddBlock(Transform bone, Vector3 centre, Vector3 size)
        {
            Transform block = GameObject.CreatePrimitive(PrimitiveType.Cube).transform;
            block.SetParent(bone, false);
            block.localPosition = centre;
            block.localScale = size;
        }
    }
}
