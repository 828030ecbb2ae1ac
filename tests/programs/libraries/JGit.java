package demo;

import java.nio.file.Files;
import java.nio.file.Path;
import org.eclipse.jgit.api.Git;
import org.eclipse.jgit.lib.PersonIdent;

/** Makes a repository with JGit, and reads its history. */
public class JGit {
    public static void main(String[] args) throws Exception {
        // Else JGit measures the file system's clock for some seconds.
        org.eclipse.jgit.util.FS.FileStoreAttributes.setBackground(true);
        var author = new PersonIdent("Test", "test@example.org", 0, 0);
        try (Git git = Git.init().setDirectory(Path.of("target").toFile()).call()) {
            for (String text : new String[] {"one\n", "one\ntwo\n"}) {
                Files.writeString(Path.of("target/words"), text);
                git.add().addFilepattern("words").call();
                git.commit().setAuthor(author).setCommitter(author).setMessage("Add a word").call();
            }
            Files.writeString(Path.of("target/words"), "two\n");
            git.diff().setOutputStream(System.out).call();
            git.log().call().forEach(commit -> System.out.println("commit " + commit.name()));
            System.out.println(git.blame().setFilePath("words").call().getSourceCommit(0).name());
        }
    }
}
