#pragma once

#include "core/balance/balance_file.h"
#include "core/chart/chart.h"
#include "core/files/replacing.h"
#include "core/world/world_file.h"

#include <QUndoStack>

class QWidget;

namespace statewick {

/// One version of what a document holds.
using DocumentContent = std::variant<Chart, WorldFile, BalanceFile>;

/// What every kind of open file has: an undo history, and a file that it is saved to and reloaded from.
class Document : public QObject {
    Q_OBJECT

public:
    /// Empty until it has a file.
    const std::string& path() const { return m_path; }
    /// The other tool's file that it was imported from, if any.
    const std::string& importedFrom() const { return m_importedFrom; }
    /// Its name there, if that file has several machines; or else empty.
    const std::string& importedMachine() const { return m_importedMachine; }
    void setImportedFrom(std::string path, std::string machine);
    /// What its tab is called.
    QString title() const;
    /// The ending of its kind of file, such as `.fsm.json`.
    virtual QString ending() const = 0;
    /// How a file dialog offers its kind of file.
    virtual QString fileFilter() const = 0;
    /// What to call its file while it has none. May be empty.
    virtual QString suggestedName() const { return {}; }

    /// The file beside which it belongs while it has none. May be empty.
    virtual std::string neighbour() const { return m_importedFrom; }

    QUndoStack& undoStack() { return m_undoStack; }
    bool isModified() const { return !m_undoStack.isClean(); }
    virtual void undo() { m_undoStack.undo(); }
    virtual void redo() { m_undoStack.redo(); }
    /// Makes content of its own kind the current version, as one undo step. False if the user cancelled.
    /// Steps in a row that have the same `mergeKey`, such as the keystrokes in one field, may become one.
    virtual bool applyContent(const QString& label, const DocumentContent& next, const QString& mergeKey) = 0;
    /// Keeps the next step from merging with the last.
    virtual void closeStep() {}
    /// Whether an edit for each keystroke would hold up typing.
    virtual bool isSlowToEdit() const { return false; }

    /// What its file held when last read or saved, to tell whether another program has changed it.
    KnownVersion& knownVersion() { return m_known; }
    /// Writes it to `path`, which becomes its file. Returns the failure, if any.
    [[nodiscard]] std::optional<Error> saveAs(const std::string& path);
    /// Takes what its file now holds, as a step that can be undone. Any progress shows over `window`.
    [[nodiscard]] std::optional<Error> reload(QWidget& window);
    /// A function that gives the text of the current version. It may be called later, on any thread.
    virtual std::function<std::string()> snapshot() const = 0;

signals:
    void selectionChanged();
    void saved();
    /// An edit was not made.
    void refused(const QString& reason);
    /// Something that the user has to know, though nothing failed.
    void noticed(const QString& notice);
    /// What an edit did that might be overlooked, for the status bar.
    void done(const QString& summary);

protected:
    Document(std::string path, KnownVersion known) : m_path(std::move(path)), m_known(std::move(known)) {}

    /// The document as Save As writes it, with its relative paths adjusted to the new folder.
    struct Relocation {
        std::string text;
        /// Makes the open document match. Called once the text is on disk.
        std::function<void()> adopt;
    };
    virtual Result<Relocation> relocateTo(const std::string& path) = 0;
    /// Applies what the file holds, and returns which version that was.
    virtual Result<KnownVersion> applyFile(QWidget& window) = 0;

private:
    std::string m_path;
    std::string m_importedFrom;
    std::string m_importedMachine;
    KnownVersion m_known;
    QUndoStack m_undoStack;
};

/// Tells the user where saveOver() has kept the file that it replaced.
QString noticeOfCopy(const std::string& copy);

bool isSameFile(const std::string& first, const std::string& second);

} // namespace statewick
