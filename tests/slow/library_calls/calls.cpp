// Makes the standard library's ordinary calls, checks what each did, and echoes its input.
#include <cassert>
#include <filesystem>
#include <fstream>
#include <iostream>

namespace fs = std::filesystem;

int main() {
    std::ofstream("first.txt") << "pear";
    fs::copy_file("first.txt", "second.txt");
    fs::resize_file("second.txt", 2);
    fs::permissions("second.txt", fs::perms::owner_all);
    fs::last_write_time("second.txt", fs::last_write_time("first.txt"));
    assert(fs::file_size("second.txt") == 2 && fs::exists(fs::temp_directory_path()));
    std::cout << std::ifstream("/dev/stdin").rdbuf();
}
