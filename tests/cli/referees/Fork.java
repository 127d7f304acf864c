import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A referee like the forks of CodinGame's, with the habits that its jar's name lists. It numbers
 * things from a counter that it never resets, and each seat scores the sum of its three replies.
 */
public class Fork {
    static int nextId;

    static String option(List<String> words, String name, String otherwise) {
        return words.contains(name) ? words.get(words.indexOf(name) + 1) : otherwise;
    }

    public static void main(String[] arguments) throws Exception {
        String habits = Paths.get(Fork.class.getProtectionDomain().getCodeSource().getLocation()
            .toURI()).getFileName().toString();
        List<String> words = Arrays.asList(arguments);
        if (words.contains("-seed") && !habits.contains("seed")) System.exit(1);
        long seed = System.nanoTime();
        if (habits.contains("seed")) seed = Long.parseLong(option(words, "-seed", "" + seed));
        if (habits.contains("data")) seed = Long.parseLong(option(words, "-d", "").split("=")[1]);
        if (habits.contains("fixed")) System.setProperty("league.level", "3");
        PrintStream out = System.out;
        System.setOut(System.err);

        List<String> tooltips = new ArrayList<>();
        List<String> errors = new ArrayList<>();
        for (int seat = 0; seat < 2; seat++) {
            Process bot = Runtime.getRuntime().exec(option(words, "-p" + (seat + 1), "").split(" "));
            BufferedReader replies = new BufferedReader(new InputStreamReader(bot.getInputStream()));
            PrintStream input = new PrintStream(bot.getOutputStream(), true);
            int score = 0;
            for (int turn = 0; turn < 3; turn++) {
                input.println(seed % 1000 + nextId++);
                String reply = replies.readLine();
                if (reply == null) {
                    tooltips.add("{\"event\":" + seat + ",\"turn\":1,\"text\":\"Timeout!\"}");
                    score = 28;
                    break;
                }
                score += Integer.parseInt(reply);
            }
            String log = new String(bot.getErrorStream().readNBytes(bot.getErrorStream().available()));
            errors.add("\"" + seat + "\":[null,\"" + log.replace("\n", "\\n") + "\"]");
            bot.destroy();
            out.println(score);
        }
        out.println("seed=" + seed);
        out.println("league=" + System.getProperty("league.level", "1"));
        out.println("sooner=" + (com.codingame.gameengine.runner.Agent.pollsSooner() ? 1 : 0));
        out.println("jvm=" + ProcessHandle.current().pid());
        Files.writeString(Paths.get(option(words, "-l", "")), "{\"errors\":{"
            + String.join(",", errors) + "},\"tooltips\":[" + String.join(",", tooltips) + "]}");
        if (habits.contains("exits")) System.exit(0);
    }
}
