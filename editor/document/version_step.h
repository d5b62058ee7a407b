#pragma once

#include <QUndoCommand>

#include <functional>
#include <memory>

namespace statewick {

/// An undo step from one version of a world or a balance to another.
template <class File>
class VersionStep : public QUndoCommand {
public:
    using Version = std::shared_ptr<const File>;

    /// Steps in a row that have the same `mergeKey` become one.
    VersionStep(const QString& label, Version before, Version after, std::function<void(Version)> show,
                QString mergeKey = {})
        : QUndoCommand(label), m_before(std::move(before)), m_after(std::move(after)),
          m_show(std::move(show)), m_mergeKey(std::move(mergeKey)) {}

    void undo() override { m_show(m_before); }
    void redo() override { m_show(m_after); }
    int id() const override { return m_mergeKey.isEmpty() ? -1 : 0; }

    bool mergeWith(const QUndoCommand* next) override {
        const auto& later = static_cast<const VersionStep&>(*next);
        if (later.m_mergeKey != m_mergeKey) {
            return false;
        }
        m_after = later.m_after;
        setObsolete(m_after->json == m_before->json);
        return true;
    }

private:
    Version m_before;
    Version m_after;
    std::function<void(Version)> m_show;
    QString m_mergeKey;
};

} // namespace statewick
