using System;
using System.Collections.Generic;

namespace Animblend
{
    /// <summary>Decodes one connection's bytes. After a <see cref="StreamException"/> it is spent.</summary>
    internal sealed class StreamDecoder
    {
        /// <summary>The character of an event that has none, such as a cue's.</summary>
        public const uint WholeScene = 0;

        const int Version = 1;
        const uint Magic = 0x444C4241; // "ABLD"
        const int HeaderSize = 8;
        const int MostMessageBytes = 64 << 20;
        const string NotAStream = "this is not an animblend stream (its usual port is 9401)";

        readonly IStreamListener listener;
        readonly MessageReader reader = new MessageReader();
        readonly Dictionary<uint, Frame> frames = new Dictionary<uint, Frame>();
        byte[] buffer = new byte[1 << 17];
        int filled;
        bool greeted;

        public StreamDecoder(IStreamListener listener)
        {
            this.listener = listener;
        }

        /// <summary>Takes any number of bytes, and tells the listener of each message that they complete.</summary>
        public void Feed(byte[] bytes, int count)
        {
            if (filled + count > buffer.Length)
            {
                Array.Resize(ref buffer, Math.Max(filled + count, 2 * buffer.Length));
            }
            Buffer.BlockCopy(bytes, 0, buffer, filled, count);
            filled += count;

            int start = 0;
            while (TryDecode(start, out int size))
            {
                start += size;
            }
            filled -= start;
            Buffer.BlockCopy(buffer, start, buffer, 0, start > 0 ? filled : 0);
        }

        /// <summary>Call it when the connection has ended.</summary>
        public void Finish()
        {
            if (filled > 0)
            {
                throw new StreamException("the connection ended inside a message");
            }
        }

        bool TryDecode(int start, out int size)
        {
            size = 0;
            if (filled - start < HeaderSize)
            {
                return false;
            }
            uint declared = BitConverter.ToUInt32(buffer, start);
            var type = (MessageType)BitConverter.ToUInt16(buffer, start + sizeof(uint));
            if (!greeted && type != MessageType.Hello)
            {
                throw new StreamException(NotAStream);
            }
            if (declared < HeaderSize || declared > MostMessageBytes)
            {
                throw new StreamException($"a message claims {declared} bytes; expected 8 to 64 MiB");
            }
            size = (int)declared;
            if (filled - start < size)
            {
                return false;
            }
            reader.Open(buffer, start + HeaderSize, size - HeaderSize);
            Decode(type);
            return true;
        }

        void Decode(MessageType type)
        {
            switch (type)
            {
                case MessageType.Hello:
                    DecodeHello();
                    break;
                case MessageType.Character:
                    DecodeCharacter();
                    break;
                case MessageType.Tick:
                    reader.ReadInt64(); // The tick's number.
                    listener.OnTick(reader.ReadTime());
                    break;
                case MessageType.Answer:
                    listener.OnAnswer(reader.ReadUInt32(), reader.ReadBytes());
                    break;
                case MessageType.Removed:
                case MessageType.Frame:
                case MessageType.QuantisedFrame:
                case MessageType.Audio:
                case MessageType.AudioCancel:
                case MessageType.Event:
                    DecodeAboutCharacter(type);
                    break;
            }
        }

        void DecodeHello()
        {
            if (reader.ReadUInt32() != Magic)
            {
                throw new StreamException(NotAStream);
            }
            int version = reader.ReadUInt16();
            if (version != Version)
            {
                throw new StreamException(
                    $"the daemon speaks protocol version {version} and this package {Version}");
            }
            reader.ReadUInt16(); // The HTTP port.
            double ticksPerSecond = reader.ReadDouble();
            reader.ReadBytes(); // The program's name.
            greeted = true;
            listener.OnHello(ticksPerSecond);
        }

        void DecodeCharacter()
        {
            uint character = reader.ReadUInt32();
            string name = reader.ReadString();
            reader.ReadBytes(); // The avatar's path.
            uint like = reader.ReadUInt32();
            if (character == 0)
            {
                throw new StreamException($"character '{name}' has id 0");
            }
            if (like != 0 && !frames.ContainsKey(like))
            {
                throw new StreamException($"character '{name}' shares the rig of unknown character {like}");
            }
            Rig rig = like == 0 ? new Rig(reader) : frames[like].Rig;
            frames[character] = new Frame(rig);
            listener.OnCharacter(character, name, rig);
        }

        void DecodeAboutCharacter(MessageType type)
        {
            uint character = reader.ReadUInt32();
            bool isOfScene = character == WholeScene && type == MessageType.Event;
            if (!frames.TryGetValue(character, out Frame frame) && !isOfScene)
            {
                return;
            }
            switch (type)
            {
                case MessageType.Removed:
                    frames.Remove(character);
                    listener.OnRemoved(character);
                    break;
                case MessageType.Audio:
                    var piece = new AudioPiece(reader);
                    if (piece.IsKnownFormat)
                    {
                        listener.OnAudio(character, piece);
                    }
                    break;
                case MessageType.AudioCancel:
                    listener.OnAudioCancel(character, reader.ReadString(), reader.ReadTime());
                    break;
                case MessageType.Event:
                    listener.OnEvent(character, new CharacterEvent(reader));
                    break;
                default:
                    frame.Read(reader, type == MessageType.QuantisedFrame);
                    listener.OnFrame(character, frame);
                    break;
            }
        }
    }
}
