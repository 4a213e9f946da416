import animblend.greta.Message;
import animblend.greta.SimpleCom;
import animblend.greta.ThriftAnimParam;
import animblend.greta.ThriftAnimParamFrame;
import org.apache.thrift.TConfiguration;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TBinaryProtocol;
import org.apache.thrift.transport.TSocket;

/** Sends one message of body frames as GRETA does. Arguments: port, frames, timeout in ms. */
public final class SendFrames {
    private static final int PARAMETERS = 296;

    private SendFrames() {}

    public static void main(String[] arguments) throws TException {
        Message message = new Message("BAPFrames", "java_1", 0);
        for (int number = 0; number < Integer.parseInt(arguments[1]); number++) {
            ThriftAnimParamFrame frame = new ThriftAnimParamFrame().setFrameNumber(number);
            for (int i = 0; i < PARAMETERS; i++) {
                frame.addToAnimParamList(new ThriftAnimParam(true, number + i));
            }
            message.addToAPFrameList(frame);
        }
        try (TSocket socket = new TSocket(new TConfiguration(), "127.0.0.1",
                Integer.parseInt(arguments[0]), Integer.parseInt(arguments[2]))) {
            socket.open();
            SimpleCom.Client client = new SimpleCom.Client(new TBinaryProtocol(socket));
            System.out.println(client.isStarted());
            long start = System.nanoTime();
            client.send(message);
            System.out.println((System.nanoTime() - start) / 1000000 + " ms");
        }
    }
}
