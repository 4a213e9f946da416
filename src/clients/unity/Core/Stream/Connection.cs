using System;
using System.Linq;
using System.Net;
using System.Net.Sockets;
using System.Threading;
using System.Threading.Tasks;

namespace Animblend
{
    /// <summary>
    /// One attempt to reach the daemon, and then the connection. No call blocks: only the name
    /// lookup and the handshake run on another thread.
    /// </summary>
    internal sealed class Connection : IDisposable
    {
        const double PatienceSeconds = 5;

        /// <summary>With the buffer's size, bounds the work of one frame.</summary>
        const int MostReadsPerPoll = 32;

        /// <summary>
        /// Mono's Send returns only when it has sent everything, even on a socket that does not block.
        /// One that polls as writable has room for this much.
        /// </summary>
        const int MostBytesPerSend = 1024;

        readonly CancellationTokenSource closing = new CancellationTokenSource();
        readonly byte[] received = new byte[1 << 16];
        readonly StreamDecoder decoder;
        readonly Task<Socket> opening;
        Socket socket;
        double lastHeard;

        public Connection(string host, int port, IStreamListener listener, double now)
        {
            decoder = new StreamDecoder(listener);
            lastHeard = now;
            opening = Open(host, port, closing.Token);
        }

        /// <summary>Decodes what has come. A failure throws IOException or SocketException.</summary>
        public void Receive(double now)
        {
            if (socket == null && opening.IsCompleted)
            {
                Adopt();
                lastHeard = now;
            }
            for (int reads = 0; socket != null && reads < MostReadsPerPoll && ReadOnce(); reads++)
            {
                lastHeard = now;
            }
            if (now - lastHeard > PatienceSeconds)
            {
                throw new StreamException($"nothing heard for {PatienceSeconds} s");
            }
        }

        /// <summary>Takes from `output` what the socket accepts now. Receive reports any failure.</summary>
        public void Send(ByteQueue output)
        {
            int sent = 0;
            SocketError error = SocketError.Success;
            while (socket != null && sent < output.Count && error == SocketError.Success &&
                socket.Poll(0, SelectMode.SelectWrite))
            {
                int count = Math.Min(output.Count - sent, MostBytesPerSend);
                sent += Math.Max(socket.Send(output.Data, sent, count, SocketFlags.None, out error), 0);
            }
            output.Remove(sent);
        }

        public void Dispose()
        {
            // Closing with input unread resets the connection, which can lose the last commands.
            for (int reads = 0; socket != null && reads < MostReadsPerPoll; reads++)
            {
                if (Read(out SocketError error) <= 0)
                {
                    break;
                }
            }
            closing.Cancel();
        }

        // A thread that waited in Connect would keep the program from ending while the host is silent.
        static async Task<Socket> Open(string host, int port, CancellationToken closing)
        {
            IPAddress[] addresses = await Dns.GetHostAddressesAsync(host).ConfigureAwait(false);
            IPAddress address = addresses.OrderBy(found => found.AddressFamily != AddressFamily.InterNetwork).First();
            var opened = new Socket(address.AddressFamily, SocketType.Stream, ProtocolType.Tcp);
            closing.Register(opened.Close);
            await opened.ConnectAsync(address, port).ConfigureAwait(false);
            return opened;
        }

        void Adopt()
        {
            if (opening.IsFaulted)
            {
                string cause = opening.Exception.InnerException.Message.Trim();
                throw new StreamException($"cannot connect ({cause}); is `animblend serve` running?");
            }
            socket = opening.Result;
            socket.NoDelay = true;
            socket.Blocking = false;
        }

        int Read(out SocketError error) => socket.Receive(received, 0, received.Length, SocketFlags.None, out error);

        bool ReadOnce()
        {
            int count = Read(out SocketError error);
            if (error == SocketError.WouldBlock)
            {
                return false;
            }
            if (error != SocketError.Success || count == 0)
            {
                decoder.Finish();
                throw new StreamException("the daemon closed the connection");
            }
            decoder.Feed(received, count);
            return true;
        }
    }
}
