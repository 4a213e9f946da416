using System;
using System.Collections.Generic;

namespace UnityEngine
{
    public struct Vector3
    {
        public float x, y, z;

        public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }

        public static Vector3 up => new Vector3(0, 1, 0);

        public static Vector3 Scale(Vector3 a, Vector3 b) => new Vector3(a.x * b.x, a.y * b.y, a.z * b.z);
        public static Vector3 operator +(Vector3 a, Vector3 b) => new Vector3(a.x + b.x, a.y + b.y, a.z + b.z);
        public static Vector3 operator *(Vector3 a, float k) => new Vector3(a.x * k, a.y * k, a.z * k);
        public static bool operator ==(Vector3 a, Vector3 b) => Math.Abs(a.x - b.x) + Math.Abs(a.y - b.y) + Math.Abs(a.z - b.z) < 1e-5;
        public static bool operator !=(Vector3 a, Vector3 b) => !(a == b);
        public override bool Equals(object other) => other is Vector3 && this == (Vector3)other;
        public override int GetHashCode() => 0;
    }

    public struct Quaternion
    {
        public float x, y, z, w;

        public Quaternion(float x, float y, float z, float w) { this.x = x; this.y = y; this.z = z; this.w = w; }

        public Quaternion normalized
        {
            get
            {
                float length = MathF.Sqrt(x * x + y * y + z * z + w * w);
                return new Quaternion(x / length, y / length, z / length, w / length);
            }
        }

        public static Quaternion AngleAxis(float angle, Vector3 axis)
        {
            float half = angle * MathF.PI / 360;
            Vector3 v = axis * MathF.Sin(half);
            return new Quaternion(v.x, v.y, v.z, MathF.Cos(half));
        }

        public static Quaternion Inverse(Quaternion q) => new Quaternion(-q.x, -q.y, -q.z, q.w);

        public static Quaternion operator *(Quaternion a, Quaternion b) => new Quaternion(
            a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
            a.w * b.y + a.y * b.w + a.z * b.x - a.x * b.z,
            a.w * b.z + a.z * b.w + a.x * b.y - a.y * b.x,
            a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z);

        public static Vector3 operator *(Quaternion q, Vector3 v)
        {
            Quaternion turned = q * new Quaternion(v.x, v.y, v.z, 0) * Inverse(q);
            return new Vector3(turned.x, turned.y, turned.z);
        }
    }

    public sealed class Transform : Component
    {
        readonly List<Transform> children = new List<Transform>();
        Quaternion turn = new Quaternion(0, 0, 0, 1);
        Vector3 offset;

        public Transform parent { get; private set; }
        public int childCount => children.Count;
        public Vector3 localScale { get; set; } = new Vector3(1, 1, 1);
        public Vector3 localPosition { get { RequireAlive(); return offset; } set { offset = value; } }

        // Unity normalises what it is given, so a value read back may differ from the one written.
        public Quaternion localRotation { get { return turn; } set { turn = value.normalized; } }

        public Vector3 position
        {
            get { return parent == null ? localPosition : parent.TransformPoint(localPosition); }
            set { localPosition = parent == null ? value : parent.InverseTransformPoint(value); }
        }

        public Transform root => parent == null ? this : parent.root;
        public Quaternion rotation => parent == null ? localRotation : parent.rotation * localRotation;
        public Vector3 lossyScale => parent == null ? localScale : Vector3.Scale(parent.lossyScale, localScale);

        public Transform GetChild(int index) => children[index];

        public Vector3 TransformPoint(Vector3 point) => position + rotation * Vector3.Scale(lossyScale, point);

        public Vector3 InverseTransformPoint(Vector3 point) => Vector3.Scale(
            new Vector3(1 / lossyScale.x, 1 / lossyScale.y, 1 / lossyScale.z), Quaternion.Inverse(rotation) * (point + position * -1));

        public void SetParent(Transform above, bool worldPositionStays)
        {
            if (worldPositionStays || parent != null)
            {
                throw new NotSupportedException("the stand-in only gives a transform its first parent");
            }
            parent = above;
            above?.children.Add(this);
        }

        public void SetPositionAndRotation(Vector3 position, Quaternion rotation)
        {
            if (parent != null)
            {
                throw new NotSupportedException("the stand-in moves only top-level transforms");
            }
            localPosition = position;
            localRotation = rotation;
        }

        public Transform TestAddChild(string childName)
        {
            Transform child = new GameObject(childName).transform;
            child.SetParent(this, false);
            return child;
        }
    }
}
