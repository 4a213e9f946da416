using System;

namespace Animblend
{
    /// <summary>
    /// Remembers the value that ours covers. Unity rewrites only what is animated; without this, a
    /// weight below 1 would mix in our own last result and creep up to 1.
    /// </summary>
    internal struct Overlay<T> where T : struct, IEquatable<T>
    {
        T covered;
        T written;

        /// <summary>The engine's own value, given the one that the scene holds now.</summary>
        public T Uncover(T present)
        {
            if (!present.Equals(written))
            {
                covered = written = present;
            }
            return covered;
        }

        /// <summary>Whether the scene, as of the last Uncover, holds something else.</summary>
        public bool Differs(T value) => !value.Equals(written);

        /// <param name="present">As read back from the scene, which may have rounded it.</param>
        public void Cover(T present) => written = present;
    }
}
