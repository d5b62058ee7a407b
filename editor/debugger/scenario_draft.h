#pragma once

#include "core/files/replacing.h"

#include <QTextDocument>

namespace statewick {

/// A scenario's text as it is being edited, with its undo history, and the file that it is saved to.
class ScenarioDraft : public QTextDocument {
    Q_OBJECT

public:
    explicit ScenarioDraft(std::string path);

    const std::string& path() const { return m_path; }
    QString fileName() const;
    std::string text() const;
    /// Why it cannot be shown and edited. Empty if it can.
    const QString& obstacle() const { return m_obstacle; }
    /// Whether another program has changed the file since it was read or saved here.
    bool isOvertaken() const { return hasChangedOnDisk(m_path, m_known); }

    /// As one undo step.
    void replaceText(const std::string& text);
    /// Takes what the file holds now, unless there are edits.
    void followFile();
    /// Takes what the file holds now, as a step that can be undone.
    [[nodiscard]] std::optional<Error> revert();
    /// Returns the path of the copy that it kept of another program's version, or an empty one.
    Result<std::string> save();

private:
    std::string m_path;
    KnownVersion m_known;
    QString m_obstacle;
    // The file is saved with the line ends and the byte order mark that it had.
    bool m_hasWindowsLineEnds = false;
    bool m_hasByteOrderMark = false;
    /// The undo steps up to the one that brought in another program's version.
    int m_stepsToOtherVersion = 0;
};

} // namespace statewick
