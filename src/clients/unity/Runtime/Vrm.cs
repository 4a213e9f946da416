using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using UnityEngine;
using Numerics = System.Numerics;

namespace Animblend
{
    /// <summary>
    /// UniVRM's component for a VRM 1.0 avatar, found by name so that the package does not need UniVRM.
    /// Late in each frame it rewrites the eyes and expressions and, if the avatar was loaded at run
    /// time, copies a control rig onto the bones. The Animator then moves that rig, and so must we.
    /// </summary>
    internal sealed class Vrm
    {
        public const string ControlRigName = "Runtime Control Rig";

        readonly MonoBehaviour instance;
        readonly List<Control> controls = new List<Control>();

        Vrm(MonoBehaviour instance)
        {
            this.instance = instance;
        }

        /// <summary>Null for any other avatar.</summary>
        public static Vrm Find(Transform root)
        {
            MonoBehaviour instance = root.GetComponentsInChildren<MonoBehaviour>(true)
                .FirstOrDefault(script => script != null && script.GetType().FullName == "UniVRM10.Vrm10Instance");
            return instance == null ? null : new Vrm(instance);
        }

        /// <summary>The bone that the skin follows, or null.</summary>
        public Transform FindBone(HumanBodyBones role)
        {
            MethodInfo method = instance.GetType().GetMethod("TryGetBoneTransform");
            object[] arguments = { role, null };
            method.Invoke(instance, arguments);
            return (Transform)arguments[1];
        }

        /// <param name="restRotation">Of a bone, within `root`.</param>
        public void FindControls(Animator animator, Transform root, Func<Transform, Numerics.Quaternion> restRotation)
        {
            bool isHuman = animator != null && animator.isHuman;
            Transform hips = isHuman ? animator.GetBoneTransform(HumanBodyBones.Hips) : null;
            if (hips == null || hips == FindBone(HumanBodyBones.Hips))
            {
                return;
            }
            Numerics.Quaternion rig = Rotations.Within(root.rotation.ToCore(), hips.parent.rotation.ToCore());
            for (HumanBodyBones role = 0; role < HumanBodyBones.LastBone; role++)
            {
                Transform bone = FindBone(role);
                Transform control = animator.GetBoneTransform(role);
                if (bone != null && control != null)
                {
                    Numerics.Quaternion above = Rotations.Within(rig, restRotation(bone.parent));
                    Numerics.Quaternion rest = Rotations.Within(rig, restRotation(bone));
                    controls.Add(new Control(control, bone, above, rest, control == hips));
                }
            }
        }

        /// <summary>Gives the bones the pose that the control rig would have without us.</summary>
        public void Pull() => controls.ForEach(control => control.Pull());

        /// <summary>Gives the control rig the bones' pose, for constraints and springs to work from.</summary>
        public void Push() => controls.ForEach(control => control.Push());

        /// <summary>A bone of the control rig, which rests with no rotation at all.</summary>
        sealed class Control
        {
            readonly Bone control;
            readonly Transform bone;
            readonly Numerics.Quaternion parentRest;
            readonly Numerics.Quaternion rest;
            readonly bool isHips;

            /// <summary>Both rotations are in the control rig's space.</summary>
            public Control(Transform control, Transform bone,
                Numerics.Quaternion parentRest, Numerics.Quaternion rest, bool isHips)
            {
                this.control = new Bone(control);
                this.bone = bone;
                this.parentRest = parentRest;
                this.rest = rest;
                this.isHips = isHips;
            }

            bool IsAlive => control.Transform != null && bone != null;

            public void Pull()
            {
                if (!IsAlive)
                {
                    return;
                }
                Trs own = control.ReadOwn();
                control.Write(own);
                bone.localRotation = Rotations.Within(parentRest, own.Rotation * rest).ToUnity();
                if (isHips)
                {
                    bone.position = control.Transform.position;
                }
            }

            public void Push()
            {
                if (!IsAlive)
                {
                    return;
                }
                Trs local = control.ReadOwn();
                local.Rotation = parentRest * bone.localRotation.ToCore() * Numerics.Quaternion.Conjugate(rest);
                if (isHips)
                {
                    local.Position = control.Transform.parent.InverseTransformPoint(bone.position).ToCore();
                }
                control.Write(local);
            }
        }
    }
}
