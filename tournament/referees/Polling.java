package agon;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.locks.LockSupport;

/**
 * CodinGame's engine waits for each reply, a bot's or the game's, in sleeps of a millisecond. That
 * is most of a match between quick bots, so its two polling loops are made to look sooner. Their
 * deadlines go by the clock, and stay as they are.
 */
public final class Polling {
    private static final long SHORTEST_NANOS = 20_000;
    private static final long LONGEST_NANOS = 1_000_000;

    private static final int UTF8 = 1;
    private static final int LONG = 5;
    private static final int DOUBLE = 6;
    private static final int CLASS = 7;
    private static final int METHOD = 10;
    // The size of each kind of constant in a class file, after its tag and before any text.
    private static final int[] SIZES = {0, 2, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};

    /** Whether the present game has waited for a bot yet. */
    static volatile boolean begun;
    private static long waitBegan;
    private static long lastWoke;

    /** The engine cuts a large first frame short if it catches up with the game that writes it. */
    public static final class OfGame {
        public static void sleep(long milliseconds) throws InterruptedException {
            if (begun) {
                Polling.sleep(milliseconds);
            } else {
                Thread.sleep(milliseconds);
            }
        }
    }

    /** Takes the place of Thread.sleep. The longer a wait has lasted, the less often it looks. */
    public static void sleep(long milliseconds) throws InterruptedException {
        if (milliseconds != 1 || Thread.currentThread().isInterrupted()) {
            Thread.sleep(milliseconds);
            return;
        }
        begun = true;
        long now = System.nanoTime();
        if (now - lastWoke > SHORTEST_NANOS) waitBegan = now;
        LockSupport.parkNanos(Math.min(SHORTEST_NANOS + (now - waitBegan) / 4, LONGEST_NANOS));
        lastWoke = System.nanoTime();
    }

    /** The class file, which sleeps here if it is one of the two that poll. */
    static byte[] adapted(String name, byte[] bytes) {
        String runner = "com.codingame.gameengine.runner.";
        if (name.equals(runner + "Agent")) return redirected(bytes, Polling.class);
        return name.equals(runner + "RefereeAgent") ? redirected(bytes, OfGame.class) : bytes;
    }

    private static byte[] redirected(byte[] bytes, Class<?> sleeper) {
        ByteBuffer file = ByteBuffer.wrap(bytes);
        int count = file.getChar(8);
        int[] starts = new int[count];
        int end = 10;
        for (int index = 1; index < count; index++) {
            starts[index] = end;
            int tag = bytes[end];
            end += 1 + SIZES[tag] + (tag == UTF8 ? file.getChar(end + 1) : 0);
            if (tag == LONG || tag == DOUBLE) index++;
        }
        for (int start : starts) {
            if (start == 0 || bytes[start] != METHOD) continue;
            int owner = starts[file.getChar(start + 1)];
            int signature = starts[file.getChar(start + 3)];
            String method = "";
            for (int place : new int[] {owner + 1, signature + 1, signature + 3}) {
                int text = starts[file.getChar(place)];
                method += " " + new String(bytes, text + 3, file.getChar(text + 1), StandardCharsets.UTF_8);
            }
            if (method.equals(" java/lang/Thread sleep (J)V")) file.putChar(start + 1, (char) (count + 1));
        }
        // Two constants are added: the sleeper's name, and its class.
        byte[] name = sleeper.getName().replace('.', '/').getBytes(StandardCharsets.UTF_8);
        file.putChar(8, (char) (count + 2));
        return ByteBuffer.allocate(bytes.length + name.length + 6)
            .put(bytes, 0, end)
            .put((byte) UTF8).putChar((char) name.length).put(name)
            .put((byte) CLASS).putChar((char) count)
            .put(bytes, end, bytes.length - end)
            .array();
    }
}
