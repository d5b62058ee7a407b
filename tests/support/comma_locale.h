#pragma once

#include <QLocale>
#include <QTemporaryDir>

#include <string>

namespace statewick::test {

/// While it lasts, the C library and Qt write numbers as German does: 1.234,5.
class CommaLocale {
public:
    CommaLocale();
    ~CommaLocale();

    /// Not where the system has no such locale and cannot make one.
    bool isInForce() const { return m_isInForce; }

private:
    QTemporaryDir m_folder;
    std::string m_previousOfC;
    QLocale m_previousOfQt;
    bool m_isInForce = false;
};

} // namespace statewick::test
