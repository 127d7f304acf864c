import java.util.Scanner;

/** A Battlesnake bot that circles, and makes 50 MiB of garbage for each move. */
public class Circle {
  static byte[] garbage;

  public static void main(String[] arguments) {
    String[] moves = {"up", "right", "down", "left"};
    Scanner input = new Scanner(System.in);
    int turn = 0;
    while (input.hasNextLine()) {
      String line = input.nextLine();
      if (line.contains("\"start\"")) {
        turn = 0;
        System.out.println("{}");
      } else if (line.contains("\"turn\"")) {
        for (int i = 0; i < 50 * 1024; ++i) garbage = new byte[1024];
        System.out.println("{\"action\":\"" + moves[turn++ % 4] + "\"}");
      }
    }
  }
}
