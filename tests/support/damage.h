#pragma once

#include <functional>
#include <string>

namespace statewick::test {

/// Calls `use` with copies of `text` in which a word or number is replaced, or some bytes are. They are the
/// same on every run. Copies that are no longer UTF-8 are left out.
void forEachDamaged(const std::string& text, int rounds, const std::function<void(const std::string&)>& use);

} // namespace statewick::test
