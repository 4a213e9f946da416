using System.Numerics;

namespace Animblend
{
    /// <summary>The same stretch of body in the daemon's rest pose and in the engine's.</summary>
    internal struct RestSpan
    {
        public readonly Vector3 Source;
        public readonly Vector3 Target;

        public RestSpan(Vector3 source, Vector3 target)
        {
            Source = source;
            Target = target;
        }
    }
}
