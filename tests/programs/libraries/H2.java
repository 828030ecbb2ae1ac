package demo;

import java.sql.DriverManager;

/** Fills a table of the H2 database, and queries it. */
public class H2 {
    public static void main(String[] args) throws Exception {
        try (var connection = DriverManager.getConnection("jdbc:h2:./target/words");
                var statement = connection.createStatement()) {
            statement.execute("create table words(id int primary key, word varchar(20), size int)");
            statement.execute("insert into words select x, 'word' || x, mod(x, 7) from system_range(1, 500)");
            statement.execute("create index sizes on words(size)");
            statement.execute("delete from words where mod(id, 10) = 0");
            var rows = statement.executeQuery("select size, count(*), rank() over (order by max(word)) from words"
                    + " where id in (select id from words where word like '%1%') group by size order by size");
            while (rows.next()) {
                System.out.println("size " + rows.getInt(1) + ": " + rows.getInt(2) + ", rank " + rows.getInt(3));
            }
        }
    }
}
