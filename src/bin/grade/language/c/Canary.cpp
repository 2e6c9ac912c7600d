// Echoes a line, to show that the toolchain works where it is confined.
#include <iostream>
#include <string>

int main() {
    std::string line;
    std::getline(std::cin, line);
    std::cout << line << '\n';
}
