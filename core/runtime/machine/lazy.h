#pragma once

#include <memory>

namespace statewick {

/// Holds a T by value, but takes one pointer's room until it is needed.
template <class T>
class Lazy {
public:
    Lazy() = default;
    Lazy(const Lazy& other) { *this = other; }
    Lazy(Lazy&&) noexcept = default;
    Lazy& operator=(Lazy&&) noexcept = default;
    Lazy& operator=(const Lazy& other) {
        if (this != &other && (m_value || other.m_value)) {
            edit() = other.read();
        }
        return *this;
    }

    /// Null if it has never been edited.
    T* get() { return m_value.get(); }
    const T& read() const {
        static const T none;
        return m_value ? *m_value : none;
    }
    T& edit() {
        if (!m_value) {
            m_value = std::make_unique<T>();
        }
        return *m_value;
    }

private:
    std::unique_ptr<T> m_value;
};

} // namespace statewick
