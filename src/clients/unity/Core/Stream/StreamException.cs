using System.IO;

namespace Animblend
{
    /// <summary>The peer broke the protocol or fell silent. It ends the connection, like any IOException.</summary>
    internal sealed class StreamException : IOException
    {
        public StreamException(string message) : base(message)
        {
        }
    }
}
