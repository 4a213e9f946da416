using System;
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

        readonly byte[] received = new byte[1 << 16];
        readonly StreamDecoder decoder;
        readonly Task<TcpClient> opening;
        Socket socket;
        double lastHeard;

        public Connection(string host, int port, IStreamListener listener, double now)
        {
            decoder = new StreamDecoder(listener);
            lastHeard = now;
            opening = Task.Factory.StartNew(() => new TcpClient(host, port), CancellationToken.None,
                TaskCreationOptions.LongRunning, TaskScheduler.Default);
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
            if (socket != null && output.Count > 0)
            {
                int sent = socket.Send(output.Data, 0, output.Count, SocketFlags.None, out SocketError error);
                output.Remove(error == SocketError.Success ? sent : 0);
            }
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
            opening.ContinueWith(CloseOpened, TaskScheduler.Default);
        }

        static void CloseOpened(Task<TcpClient> opened)
        {
            if (opened.Exception == null)
            {
                opened.Result.Close();
            }
        }

        void Adopt()
        {
            if (opening.Exception != null)
            {
                string cause = opening.Exception.InnerException.Message.Trim();
                throw new StreamException($"cannot connect ({cause}); is `animblend serve` running?");
            }
            socket = opening.Result.Client;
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
