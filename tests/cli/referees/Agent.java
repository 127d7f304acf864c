package com.codingame.gameengine.runner;

import java.util.Arrays;

/** Has the name of the engine's class that polls, and constants of most kinds. */
public class Agent {
    /** Whether its sleep of a millisecond went through agon's class. */
    public static boolean pollsSooner() {
        try {
            Thread.sleep(1 + (long) (Math.random() * 1e-9) * 5_000_000_000L);
            Thread.currentThread().interrupt();
            Thread.sleep(1);
            throw new AssertionError("it slept through an interruption");
        } catch (InterruptedException error) {
            return Arrays.stream(error.getStackTrace())
                .anyMatch(frame -> frame.getClassName().equals("agon.Polling"));
        }
    }
}
