using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Animblend
{
    /// <summary>The blendshapes of all meshes below the character, bound to a rig's by name.</summary>
    internal sealed class BlendShapes
    {
        readonly List<Slot> slots = new List<Slot>();
        readonly Rig rig;

        public BlendShapes(Transform root, Rig rig)
        {
            this.rig = rig;
            var names = new NameIndex(rig.ShapeNames);
            foreach (SkinnedMeshRenderer renderer in root.GetComponentsInChildren<SkinnedMeshRenderer>(true))
            {
                Mesh mesh = renderer.sharedMesh;
                for (int index = 0; mesh != null && index < mesh.blendShapeCount; index++)
                {
                    int shape = names.Find(mesh.GetBlendShapeName(index));
                    if (shape >= 0)
                    {
                        slots.Add(new Slot(renderer, index, shape));
                    }
                }
            }
            var bound = new HashSet<int>(slots.Select(slot => slot.Shape));
            Unbound = rig.ShapeNames.Where((name, shape) => !bound.Contains(shape)).ToArray();
        }

        public string[] Unbound { get; }

        public void Apply(Frame pose, float[] weights)
        {
            foreach (Slot slot in slots)
            {
                // One that the daemon has never moved may be the scene's choice of body or costume.
                slot.IsDriven |= pose.Shapes[slot.Shape] != rig.ShapeRests[slot.Shape];
                if (slot.IsDriven)
                {
                    slot.Write(pose.Shapes[slot.Shape], weights[rig.ShapeParts[slot.Shape]]);
                }
            }
        }

        /// <summary>Puts back what Unity would show without us.</summary>
        public void Release() => slots.ForEach(slot => slot.Write(0, 0));

        sealed class Slot
        {
            readonly SkinnedMeshRenderer renderer;
            readonly int index;

            /// <summary>100 from FBX and UniVRM, 1 from glTFast.</summary>
            readonly float fullValue;

            Overlay<float> overlay;

            public Slot(SkinnedMeshRenderer renderer, int index, int shape)
            {
                this.renderer = renderer;
                this.index = index;
                Shape = shape;
                Mesh mesh = renderer.sharedMesh;
                fullValue = mesh.GetBlendShapeFrameWeight(index, mesh.GetBlendShapeFrameCount(index) - 1);
            }

            public int Shape { get; }
            public bool IsDriven { get; set; }

            public void Write(float streamed, float weight)
            {
                if (renderer == null)
                {
                    return;
                }
                float own = overlay.Uncover(renderer.GetBlendShapeWeight(index));
                float value = own + (streamed * fullValue - own) * weight;
                if (overlay.Differs(value))
                {
                    renderer.SetBlendShapeWeight(index, value);
                    overlay.Cover(renderer.GetBlendShapeWeight(index));
                }
            }
        }
    }
}
