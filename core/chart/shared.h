#pragma once

#include <memory>

namespace statewick::inline charts {

/// Copy-on-write: a value that its copies share until one of them is edited.
template <class T>
class Shared {
public:
    Shared() : m_value(empty()) {}
    Shared(T value) : m_value(std::make_shared<T>(std::move(value))) {}

    const T& operator*() const { return *m_value; }
    const T* operator->() const { return m_value.get(); }

    /// The reference is good until this handle is next copied.
    T& edit() {
        if (m_value.use_count() > 1) {
            m_value = std::make_shared<T>(*m_value);
        }
        return *m_value;
    }

    bool sharesWith(const Shared& other) const { return m_value == other.m_value; }
    bool operator==(const Shared& other) const { return sharesWith(other) || *m_value == *other.m_value; }

private:
    static const std::shared_ptr<T>& empty() {
        static const auto value = std::make_shared<T>();
        return value;
    }

    std::shared_ptr<T> m_value;
};

} // namespace statewick::inline charts
