#pragma once

#include "core/world/world_file.h"

#include <QUndoStack>

#include <memory>

namespace statewick {

/// One open world: what its file is to say, its undo history, and what is selected in it.
class WorldDocument : public QObject {
    Q_OBJECT

public:
    using Version = std::shared_ptr<const WorldFile>;

    explicit WorldDocument(WorldFile file);

    /// Good until the next change.
    const WorldFile& file() const { return *m_file; }
    const Version& version() const { return m_file; }
    /// Empty until the world has a file.
    const std::string& path() const { return m_file->path; }

    /// Makes `next` the world, as one undo step. For an edit that was refused, it emits refused().
    bool apply(const QString& label, Result<WorldFile> next);
    QUndoStack& undoStack() { return m_undoStack; }

    /// What the world's edits rest on.
    KnownVersion& knownVersion() { return m_known; }
    [[nodiscard]] std::optional<Error> saveAs(const std::string& path);
    /// Takes what its file now holds, as a step that can be undone.
    void reload(WorldFile file);

    // At most one of these two is not empty. An agent may be one that only a run has.
    const std::string& selectedAgent() const { return m_agent; }
    const std::string& selectedTemplate() const { return m_template; }
    /// The entry of the file that makes the selected agent, or -1.
    int selectedEntry() const;
    /// `entry` tells namesakes apart.
    void selectAgent(const std::string& name, int entry = -1);
    /// The first agent that it makes.
    void selectEntry(int entry);
    void selectTemplate(const std::string& name);
    void selectNothing() { selectTemplate({}); }

signals:
    void changed();
    void selectionChanged();
    void saved();
    void refused(const QString& reason);
    void noticed(const QString& notice);

private:
    class Step;

    void show(Version version);

    Version m_file;
    KnownVersion m_known;
    std::string m_agent;
    int m_likelyEntry = -1;
    std::string m_template;
    QUndoStack m_undoStack;
};

} // namespace statewick
