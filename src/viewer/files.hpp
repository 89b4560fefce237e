// Which files a viewer steps through, and in what order.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace cell3d {

/// Sorts names that differ only in a number by that number, and leaves any others as they are.
void sort_by_number(std::vector<std::string>& names);

/// Takes from a folder's files those that a viewer can show.
using FileChooser = std::function<void(std::vector<std::string>& paths)>;

/// The paths, with each folder replaced by its chosen files in natural order.
std::vector<std::string> files_of(const std::vector<std::string>& paths, const FileChooser& choose);

/// Changes whenever the file does. Take it before the file is read, so that no change is missed.
std::string version_of(const std::string& path);

}  // namespace cell3d
