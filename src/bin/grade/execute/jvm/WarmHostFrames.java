import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/**
 * The frames that pass between the host and the grader, on the host's own standard input and output.
 * {@code frames.rs} describes a frame.
 */
final class WarmHostFrames {
    /** A frame starts with its tag and the four bytes of its length. */
    private static final int HEADER_BYTES = 5;

    private static final InputStream FROM_GRADER = new FileInputStream(FileDescriptor.in);
    private static final OutputStream TO_GRADER =
            new BufferedOutputStream(new FileOutputStream(FileDescriptor.out), 16 * 1024);

    // A BufferedInputStream would ask the kernel each time whether more has arrived.
    private static final byte[] ARRIVED = new byte[64 * 1024];
    private static int firstUnread;
    private static int endOfUnread;

    private WarmHostFrames() {}

    static boolean hasArrived() throws IOException {
        return firstUnread < endOfUnread || FROM_GRADER.available() > 0;
    }

    /** Waits for the next frame, and gives its tag, or -1 when the grader has gone. */
    static int readTag() throws IOException {
        return readByte();
    }

    /** The rest of the frame whose tag was just read. */
    static byte[] readPayload() throws IOException {
        int length = readByte() << 24 | readByte() << 16 | readByte() << 8 | readByte();
        byte[] payload = new byte[length];
        int filled = 0;
        while (filled < length && waitForBytes()) {
            int count = Math.min(endOfUnread - firstUnread, length - filled);
            System.arraycopy(ARRIVED, firstUnread, payload, filled, count);
            firstUnread += count;
            filled += count;
        }
        return payload;
    }

    private static int readByte() throws IOException {
        return waitForBytes() ? ARRIVED[firstUnread++] & 0xff : -1;
    }

    /** It gives false at the end of the input. */
    private static boolean waitForBytes() throws IOException {
        if (firstUnread >= endOfUnread) {
            endOfUnread = FROM_GRADER.read(ARRIVED);
            firstUnread = 0;
        }
        return firstUnread < endOfUnread;
    }

    /** Queues a frame, which the grader gets at the next flush. */
    static synchronized void send(int tag, byte[] bytes, int offset, int length) {
        // The frame is made first, so that a stack that overflows cannot leave half of one.
        byte[] frame = new byte[HEADER_BYTES + length];
        frame[0] = (byte) tag;
        frame[1] = (byte) (length >> 24);
        frame[2] = (byte) (length >> 16);
        frame[3] = (byte) (length >> 8);
        frame[4] = (byte) length;
        System.arraycopy(bytes, offset, frame, HEADER_BYTES, length);
        try {
            TO_GRADER.write(frame, 0, frame.length);
        } catch (IOException graderIsGone) {
            Runtime.getRuntime().halt(1);
        }
    }

    static void send(int tag, byte... payload) {
        send(tag, payload, 0, payload.length);
    }

    static void sendNow(int tag) {
        send(tag);
        flush();
    }

    static synchronized void flush() {
        try {
            TO_GRADER.flush();
        } catch (IOException graderIsGone) {
            Runtime.getRuntime().halt(1);
        }
    }
}
