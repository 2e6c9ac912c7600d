//! The guessing game's starter, and right programs for it that never flush.

use super::place::Place;

pub const PYTHON: &str = r#"print("Think of a number!")
low, high = 1, int(input("Up to? "))
reply = ""
while reply != "correct":
    guess = (low + high) // 2
    print("My guess is", guess)
    reply = input("Well? ")
    if reply == "higher":
        low = guess + 1
    if reply == "lower":
        high = guess - 1
print("Thanks for playing.")
"#;

pub const C: &str = r#"#include <stdio.h>
int main(void) {
    int low = 1, high;
    char reply[16] = "";
    printf("Up to? ");
    scanf("%d", &high);
    while (reply[0] != 'c') {
        int guess = (low + high + 1) / 2;
        printf("%d? ", guess);
        scanf("%15s", reply);
        if (reply[0] == 'h') low = guess + 1; else high = guess - 1;
    }
    return 0;
}
"#;

pub const JAVA: &str = r#"import java.util.Scanner;
public class Guess {
    public static void main(String[] args) {
        System.out.print("Up to? ");
        int low = 1, high = new Scanner(System.in).nextInt();
        while (true) {
            int guess = (low + high) / 2;
            System.out.print("Is it " + guess + "? ");
            String reply = new Scanner(System.in).next();
            if (reply.equals("correct")) return;
            if (reply.equals("higher")) low = guess + 1; else high = guess - 1;
        }
    }
}
"#;

/// A place with the starter in `lab`, and these files in `class`.
pub fn lab(class: &[(&str, &str)]) -> Place {
    let place = Place::new().starter("guessing-game");
    for (path, code) in class {
        place.write(&format!("class/{path}"), code);
    }
    place
}
