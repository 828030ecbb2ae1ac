<project default="run">
  <target name="run">
    <mkdir dir="target"/>
    <javac srcdir="src/main/java" destdir="target" fork="true" includeantruntime="false"/>
    <java classname="demo.Words" classpath="target" fork="true" failonerror="true" output="target/words"/>
  </target>
</project>
