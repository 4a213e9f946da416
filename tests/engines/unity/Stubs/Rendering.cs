using System.Collections.Generic;

namespace UnityEngine
{
    public enum PrimitiveType { Cube = 3 }

    public struct Bounds
    {
        public Bounds(Vector3 center, Vector3 size) { this.center = center; this.size = size; }

        public Vector3 center { get; }
        public Vector3 size { get; }
    }

    public sealed class Camera : Behaviour
    {
        static Camera latest;

        public static Camera main => latest != null ? latest : null;

        void Awake() => latest = this;
    }

    public sealed class BoxCollider : Component
    {
        public Vector3 center { get; set; }
        public Vector3 size { get; set; } = new Vector3(1, 1, 1);
    }

    /// <summary>A unit cube. Its world bounds are right only while it is not turned.</summary>
    public class Renderer : Component
    {
        public bool isPartOfStaticBatch => false;
        public Bounds localBounds => new Bounds(new Vector3(), new Vector3(1, 1, 1));
        public Bounds bounds => new Bounds(transform.position, transform.lossyScale);
    }

    public sealed class MeshRenderer : Renderer { }

    public sealed class Mesh : Object
    {
        public string[] TestShapes;
        public float TestFullWeight;

        public int blendShapeCount => TestShapes.Length;

        public string GetBlendShapeName(int shapeIndex) => TestShapes[shapeIndex];
        public int GetBlendShapeFrameCount(int shapeIndex) => 2;
        public float GetBlendShapeFrameWeight(int shapeIndex, int frameIndex) => TestFullWeight * (frameIndex + 1) / 2;
    }

    public sealed class SkinnedMeshRenderer : Renderer
    {
        readonly Dictionary<int, float> weights = new Dictionary<int, float>();

        public Mesh sharedMesh { get; set; }
        public Transform[] bones { get; set; } = new Transform[0];

        public float GetBlendShapeWeight(int index) => weights.GetValueOrDefault(index);
        public void SetBlendShapeWeight(int index, float value) => weights[index] = value;
    }
}
