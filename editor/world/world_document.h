#pragma once

#include "editor/document/document.h"

#include <memory>

namespace statewick {

/// One open world: what its file is to say, and what is selected in it.
class WorldDocument : public Document {
    Q_OBJECT

public:
    using Version = std::shared_ptr<const WorldFile>;

    explicit WorldDocument(WorldFile file);

    /// Good until the next change.
    const WorldFile& file() const { return *m_file; }
    const Version& version() const { return m_file; }

    /// Makes `next` the world, as one undo step. For an edit that was refused, it emits refused().
    bool apply(const QString& label, Result<WorldFile> next);
    bool applyContent(const QString& label, const DocumentContent& next, const QString& mergeKey) override;

    QString ending() const override { return ".world.json"; }
    QString fileFilter() const override { return tr("Worlds (*.world.json)"); }
    std::function<std::string()> snapshot() const override;

    // At most one of these two is not empty. An agent may be one that only a run has.
    const std::string& selectedAgent() const { return m_agent; }
    const std::string& selectedTemplate() const { return m_template; }
    /// The entry of the file that makes the selected agent, or -1.
    int selectedEntry() const;
    /// `entry` is the index in the file, which tells apart agents with the same name.
    void selectAgent(const std::string& name, int entry = -1);
    /// Selects the first agent that this entry of the file makes.
    void selectEntry(int entry);
    void selectTemplate(const std::string& name);
    void selectNothing() { selectTemplate({}); }

signals:
    void changed();

protected:
    Result<Relocation> relocateTo(const std::string& path) override;
    Result<KnownVersion> applyFile(QWidget& window) override;

private:
    void show(Version version);

    Version m_file;
    std::string m_agent;
    int m_likelyEntry = -1;
    std::string m_template;
};

} // namespace statewick
