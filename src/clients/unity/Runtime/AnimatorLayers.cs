using UnityEngine;

namespace Animblend
{
    /// <summary>Reads which body parts the Animator claims by the names of its layers.</summary>
    internal sealed class AnimatorLayers
    {
        RuntimeAnimatorController controller;
        BodyParts[] named = System.Array.Empty<BodyParts>();

        public BodyParts Claimed(Animator animator, float threshold)
        {
            if (animator == null || !animator.isActiveAndEnabled || animator.runtimeAnimatorController == null)
            {
                return BodyParts.None;
            }
            if (animator.runtimeAnimatorController != controller || animator.layerCount != named.Length)
            {
                ReadNames(animator);
            }
            BodyParts claimed = BodyParts.None;
            for (int layer = 0; layer < named.Length; layer++)
            {
                // The first layer plays at full weight whatever Unity reports for it.
                if (layer == 0 || animator.GetLayerWeight(layer) >= threshold)
                {
                    claimed |= named[layer];
                }
            }
            return claimed;
        }

        // Unity makes a new string at each call, so not every frame.
        void ReadNames(Animator animator)
        {
            controller = animator.runtimeAnimatorController;
            named = new BodyParts[animator.layerCount];
            for (int layer = 0; layer < named.Length; layer++)
            {
                named[layer] = Part.NamedIn(animator.GetLayerName(layer));
            }
        }
    }
}
